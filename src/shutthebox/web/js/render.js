/**
 * Brings the page into line with its state. Nothing else changes what is on it.
 *
 * The whole page is described afresh each time. An element lives on for as long as its place or its
 * `key` does, and so do its focus, its typed text, its scrolling and its animations.
 */

/** @import { Child, Described, Draw, Props } from "./dom.js" */

const SVG = "http://www.w3.org/2000/svg";
const NOT_ATTRIBUTES = ["key", "made", "fit", "checked"];

/** @type {WeakMap<object, { props: Props, children: Map<string, ChildNode> }>} */
const lastDrawn = new WeakMap();
const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.isConnected) lastDrawn.get(target)?.props.fit?.(/** @type {HTMLElement} */ (target));
    else sizes.unobserve(target);
  }
});

/** @type {{ root: HTMLElement, draw: Draw } | undefined} */
let page;
/** @type {(() => unknown)[] | undefined} During a redraw, what is to be called after it. */
let afterwards;

/**
 * @param {HTMLElement} root
 * @param {Draw} draw
 */
export function mount(root, draw) {
  root.replaceChildren();
  page = { root, draw };
}

/** Draws the page again. Listeners given to `h` get this for free; other changes must call it. */
export function redraw() {
  if (!page) return;
  if (afterwards) return queueMicrotask(redraw);
  const refocus = keepFocus();
  const hadFocus = hasFocus();
  /** @type {(() => unknown)[]} */
  const calls = [];
  afterwards = calls;
  try {
    update(page.root, { tag: "", props: {}, children: [page.draw()] });
  } finally {
    afterwards = undefined;
  }
  for (const call of calls) call();
  if (hadFocus && !hasFocus()) refocus();
}

/** Gives a function that puts the focus back on `from`, or else on its nearest ancestor. */
export function keepFocus(from = document.activeElement) {
  /** @type {HTMLElement[]} */
  const outwards = [];
  for (let each = from; each && each !== document.body; each = each.parentElement) {
    outwards.push(/** @type {HTMLElement} */ (each));
  }
  return () => {
    for (const each of outwards.filter((element) => element.isConnected)) {
      if (each.tabIndex < 0) each.tabIndex = -1;
      each.focus({ preventScroll: true });
      if (document.activeElement === each && hasFocus()) return;
    }
  };
}

function hasFocus() {
  return Boolean(document.activeElement?.matches(":not(body, :disabled)"));
}

/**
 * @param {HTMLElement} element
 * @param {Described} described
 */
function update(element, { props, children }) {
  const before = lastDrawn.get(element);
  for (const name of Object.keys({ ...before?.props, ...props })) {
    if (props[name] !== before?.props[name]) setProp(element, name, props[name]);
  }
  lastDrawn.set(element, { props, children: updateChildren(element, children, before?.children) });

  const control = /** @type {HTMLInputElement} */ (element);
  // What is being typed is left alone, unless the state has changed it.
  const typed = element.localName === "input" && props.value === before?.props.value;
  if ("value" in props && !typed && control.value !== String(props.value)) {
    control.value = String(props.value);
  }
  // A switch stays as it was put until its request has been answered.
  if ("checked" in props && !element.hasAttribute("aria-busy"))
    control.checked = Boolean(props.checked);

  if (props.made && !before) afterwards?.push(() => props.made?.(element));
  if (props.fit && !before?.props.fit) sizes.observe(element);
  if (props.fit) afterwards?.push(() => props.fit?.(element));
}

/**
 * @param {HTMLElement} parent
 * @param {Child[]} children
 * @param {Map<string, ChildNode>} before
 */
function updateChildren(parent, children, before = new Map()) {
  const wanted = keyed(children);
  const nodes = new Map();
  for (const [key, node] of before) if (!wanted.has(key)) node.remove();
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = before.get(key) ?? create(child, parent);
    if (typeof child !== "string") update(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    nodes.set(key, node);
  }
  return nodes;
}

/**
 * Flattens children, and gives each a key. An absent child keeps its place, so no other key shifts.
 * @param {Child[]} children
 * @param {string} path Of the list that they are in.
 * @param {Map<string, Described | string>} found
 */
function keyed(children, path = "", found = new Map()) {
  children.forEach((child, place) => {
    if (!child && child !== 0) return;
    if (Array.isArray(child)) keyed(child, `${path}${place}.`, found);
    else if (typeof child !== "object") found.set(`${path}${place}`, String(child));
    else found.set(`${path}${child.tag} ${child.props.key ?? `#${place}`}`, child);
  });
  return found;
}

/**
 * @param {Described | string} child
 * @param {Element} parent
 */
function create(child, parent) {
  if (typeof child === "string") return new Text();
  return document.createElementNS(child.tag === "svg" ? SVG : parent.namespaceURI, child.tag);
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {any} value
 */
function setProp(element, name, value) {
  if (NOT_ATTRIBUTES.includes(name) || (name === "value" && element.localName !== "option")) return;
  if (name.startsWith("on")) return element.addEventListener(name.slice(2), handleEvent);
  if (name === "style") {
    const old = lastDrawn.get(element)?.props.style;
    for (const each in { ...old, ...value }) element.style.setProperty(each, value?.[each] ?? "");
    return;
  }
  if (value === false || value == null) return element.removeAttribute(name);
  const text = value === true ? "" : [value].flat().filter(isWritten).join(" ");
  if (element.getAttribute(name) !== text) element.setAttribute(name, text);
}

/** @param {unknown} part */
const isWritten = (part) => Boolean(part) || part === 0;

/**
 * Passes an event to its element's listener. If that starts some work, the control takes no second
 * press until it is done, and the page is then drawn again.
 * @param {Event} event
 */
async function handleEvent(event) {
  const element = /** @type {Element} */ (event.currentTarget);
  const pressed = event.type === "click" || event.type === "submit";
  if (event.type === "submit") event.preventDefault();
  const listener = lastDrawn.get(element)?.props[`on${event.type}`];
  const work = pressed && element.hasAttribute("aria-busy") ? undefined : listener?.(event);
  if (work instanceof Promise) element.setAttribute("aria-busy", "true");
  if (isLastListener(event)) redraw();
  if (!(work instanceof Promise)) return;
  await work.finally(() => {
    element.removeAttribute("aria-busy");
    redraw();
  });
}

/**
 * Says whether an event has no listener left to bubble to, so that the page is drawn only once.
 * @param {Event} event
 */
function isLastListener(event) {
  const path = event.bubbles ? event.composedPath() : [];
  const further = path.slice(path.indexOf(/** @type {EventTarget} */ (event.currentTarget)) + 1);
  return !further.some((each) => lastDrawn.get(each)?.props[`on${event.type}`]);
}
