/** Describing elements, for `render.js` to make. Strings only ever become text, never markup. */

/**
 * @typedef {{ tag: string, props: Props, children: Child[] }} Described
 * @typedef {Described | string | number | false | null | undefined | Child[]} Child
 * @typedef {() => Child} Draw Describes something as the present state has it.
 *
 * @typedef {object} SpecialProps
 * @property {string | number} [key] Tells an element from its siblings, wherever it moves to.
 * @property {unknown} [class] A name, or a list of them in which any may be false.
 * @property {Record<string, string | number>} [style]
 * @property {(element: HTMLElement) => unknown} [made] Called once the element is on the page.
 * @property {(element: HTMLElement) => unknown} [fit] Called after each redraw or resize.
 *
 * @typedef {(event: Event & Record<string, any> & { target: any }) => unknown} Listener
 * @typedef {SpecialProps & Record<`on${string}`, Listener | undefined> & Record<string, unknown>} Props
 *   The rest are attributes, and listeners such as `onclick`.
 */

/**
 * @param {string} tag
 * @param {Props} props
 * @param {Child[]} children
 * @returns {Described}
 */
export function h(tag, props = {}, ...children) {
  return { tag, props, children };
}

/**
 * @param {Child} label
 * @param {Listener} onclick
 * @param {Props} props
 */
export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick, ...props }, label);
}

/**
 * @param {string} href
 * @param {Child} label
 * @param {string} [look] Any further class.
 */
export function linkButton(href, label, look) {
  return h("a", { class: ["button", look], href }, label);
}

export function motionAllowed() {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}
