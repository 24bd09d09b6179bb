const gallery = JSON.parse(document.getElementById("gallery").textContent);
const view = document.getElementById("card");
const places = new Map(gallery.cards.map((card, place) => [card.name, place]));

// Names are only ever given as text nodes, so none can become markup.
function make(tag, attributes, ...children) {
  const isDrawn = ["svg", "line", "rect", "circle", "polyline", "text", "title"].includes(tag);
  const element = isDrawn
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function gapsOf(card) {
  const reach = 1.1 * Math.max(card.tolerance, 1, ...card.levels.map(([, gap]) => 1.5 * Math.abs(gap[0])));
  const x = (gap) => `${50 + (50 * Math.max(-reach, Math.min(reach, gap))) / reach}%`;
  const rows = card.levels.map(([player, [gap, low, high], reading]) => {
    const band = { class: "band", x: x(-card.tolerance), width: `${(100 * card.tolerance) / reach}%` };
    const bar = make("svg", { height: 20, "aria-hidden": true },
      make("rect", { ...band, y: 0, height: 20 }),
      make("line", { class: "even", x1: "50%", x2: "50%", y1: 0, y2: 20 }),
      make("line", { class: "range", x1: x(low), x2: x(high), y1: 10, y2: 10 }),
      make("circle", { cx: x(gap), cy: 10, r: 4 }));
    return make("div", { class: "level" }, make("span", {}, player), bar, make("span", {}, reading));
  });
  return rows.length ? [make("h3", {}, "Its gap at each level of play (shaded: fair)"), ...rows] : [];
}

// The moves that name the card are marked on the curve.
function gameOf(card) {
  const [lines, moves, chances] = gallery.games[card.game];
  const x = (move) => 36 + (356 * move) / moves.at(-1);
  const y = (chance) => 108 - 100 * chance;
  const curve = make("svg", { class: "curve", viewBox: "0 0 400 130", role: "img", "aria-label": "The chance of winning" });
  for (const chance of [0, 0.5, 1]) {
    curve.append(make("line", { class: "even", x1: 36, x2: 392, y1: y(chance), y2: y(chance) }),
      make("text", { x: 32, y: y(chance) + 3, "text-anchor": "end" }, `${100 * chance}%`));
  }
  curve.append(make("text", { x: 392, y: 124, "text-anchor": "end" }, `move ${moves.at(-1)}`));
  for (const line of lines.filter((line) => /^\d+\./.test(line) && line.includes(card.name))) {
    const at = x(parseInt(line));
    curve.append(make("line", { class: "played", x1: at, x2: at, y1: y(1), y2: y(0) }, make("title", {}, line)));
  }
  const points = moves.map((move, n) => [x(move), y(chances[n])]);
  curve.append(make("polyline", { class: "range", points: points.join(" ") }));
  points.forEach(([cx, cy], n) => curve.append(make("circle", { cx, cy, r: moves.length > 60 ? 1 : 2.5 },
    make("title", {}, `Move ${moves[n]}: ${Math.round(100 * chances[n])}%`))));
  const told = lines.map((line) => make(line.includes(card.name) ? "mark" : "span", {}, `${line}\n`));
  return [curve, make("pre", {}, ...told)];
}

function partOf([title, text, cards]) {
  const links = cards.map((name) => make("a", { href: `#card-${places.get(name)}` }, name));
  const more = links.length ? [make("p", { class: "links" }, "See ", ...links.flatMap((a) => [a, " · "]).slice(0, -1))] : [];
  return [make("h3", {}, title), make("p", {}, text), ...more];
}

function showCard() {
  const card = gallery.cards[location.hash.match(/^#card-(\d+)$/)?.[1]];
  if (!card) return view.close();
  view.replaceChildren(
    make("form", { method: "dialog" }, make("button", {}, "Close")),
    make("h2", {}, card.name),
    make("p", {}, card.numbers),
    ...(card.effect ? [make("p", { class: "effect" }, card.effect)] : []),
    make("p", {}, card.verdict),
    ...gapsOf(card),
    ...card.parts.flatMap(partOf),
    ...(card.game === null ? [] : gameOf(card)));
  if (!view.open) view.showModal();
  view.scrollTop = 0;
}

view.addEventListener("close", () => {
  if (!view.open && location.hash.startsWith("#card-")) history.replaceState(null, "", location.href.split("#")[0]);
});
view.addEventListener("click", (event) => {
  const box = view.getBoundingClientRect();
  if (event.target === view && (event.clientX < box.left || event.clientX > box.right)) view.close();
});
addEventListener("hashchange", showCard);
showCard();
