// Each slider steps through the stored runs in the order of its parameter, and the others follow.
for (const gallery of document.querySelectorAll(".gallery")) {
  const items = [...gallery.querySelectorAll(".item")];
  const values = new Map(items.map((item) => [item, JSON.parse(item.dataset.values)]));
  const sliders = [...gallery.querySelectorAll("input")].map((input, axis) => ({
    input,
    order: [...items].sort((a, b) => values.get(a)[axis] - values.get(b)[axis]),
  }));
  const show = (shown) => {
    for (const item of items) item.hidden = item !== shown;
    sliders.forEach(({ input, order }, axis) => {
      input.value = order.indexOf(shown);
      input.nextElementSibling.value = Number(values.get(shown)[axis].toPrecision(3));
    });
  };
  for (const { input, order } of sliders) {
    input.max = items.length - 1;
    input.addEventListener("input", () => show(order[input.value]));
  }
  show(items[0]);
}
