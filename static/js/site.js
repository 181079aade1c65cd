// The small things that any page may use.

import "./news.js";

// <form data-confirm="Are you sure?">
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// <button data-print>
document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) print();
});
