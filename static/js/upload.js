// Refuses what is too large before it is sent, so that nobody waits for an upload that must fail.
for (const field of document.querySelectorAll("[data-max-bytes]")) {
  field.addEventListener("input", () => {
    // A form sends each line break as two bytes.
    const content = field.files ? field.files[0] : new Blob([field.value.replaceAll("\n", "\r\n")]);
    field.setCustomValidity(content?.size > Number(field.dataset.maxBytes) ? field.dataset.tooLarge : "");
    field.reportValidity();
  });
}
