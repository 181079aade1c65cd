// A new club is most likely where its founder's browser is.

const select = document.querySelector("select[name=time_zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if ([...select.options].some((option) => option.value === here)) select.value = here;
