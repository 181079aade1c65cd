// In place of container queries, which Safari 15 lacks. <div data-measure="stage"> gets --stage-w and --stage-h, each a
// hundredth of its size, and the classes stage-landscape (wider than tall) and stage-wide (5 to 4, or more).
// Its size must not depend on its content.

const observer = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    const { width, height } = contentRect;
    const name = target.dataset.measure;
    target.style.setProperty(`--${name}-w`, `${width / 100}px`);
    target.style.setProperty(`--${name}-h`, `${height / 100}px`);
    target.classList.toggle(`${name}-landscape`, width > height);
    target.classList.toggle(`${name}-wide`, width >= height * 1.25);
  }
});

for (const element of document.querySelectorAll("[data-measure]")) observer.observe(element);
