// Nobody scrolls a projector. All sizes on a slide are in em, and it gets the largest type at which it fits.

const SMALLEST_PX = 5;
const HALVINGS = 8;

function largestSize(slide, box) {
  let [fits, tooLarge] = [SMALLEST_PX, innerHeight / 9];
  for (let step = 0; step < HALVINGS; step++) {
    const size = (fits + tooLarge) / 2;
    slide.style.setProperty("--size", `${size}px`);
    if (box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth) fits = size;
    else tooLarge = size;
  }
  return fits;
}

// `data-shapes` names layouts to choose from.
export function fit(slide) {
  const box = slide.querySelector(".fitted");
  const tried = (box.dataset.shapes ?? "").split(" ").map((shape) => {
    slide.dataset.shape = shape;
    return { shape, size: largestSize(slide, box) };
  });
  const [best] = tried.sort((a, b) => b.size - a.size);
  slide.dataset.shape = best.shape;
  slide.style.setProperty("--size", `${best.size}px`);
}
