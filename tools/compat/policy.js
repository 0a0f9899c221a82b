/** Which browsers the page is for, and where it may run ahead of them. */

/** The first versions with both container queries and `:has()`, on which the layout rests. */
export const OLDEST = { safari_ios: "16", safari: "16", chrome: "105", firefox: "121" };

const NO_TOUCHES = "Only a Mac lacks it, which has no touches to report.";

/**
 * By file or folder, the features that it may use all the same, and why they do no harm.
 * @type {Record<string, Record<string, string>>}
 */
export const ALLOWED = {
  "": {
    "css.properties.-webkit-tap-highlight-color": "Only browsers that have it flash on a tap.",
    "css.properties.cursor": "A finger has no cursor.",
    "css.properties.forced-color-adjust": "Safari never forces colours.",
    "css.properties.scrollbar-width": "The scrollbar keeps its usual width.",
    "css.properties.text-wrap": "Lines wrap as usual.",
  },
  "js/parts/tile.css": { "css.types.easing-function.linear-function": "It overrides ease-in." },
  "css/print.css": {
    "css.properties.zoom": "The print is a little larger.",
    "css.at-rules.page": "The printer's own margins will do.",
    "css.properties.break-after.avoid": "At worst, a heading ends a page.",
  },
  "js/parts/fields.css": {
    "css.selectors.-webkit-inner-spin-button": "Firefox goes by `appearance` instead.",
  },
  "index.html": {
    "html.elements.link.rel.icon": "iOS takes the apple-touch-icon.",
    "html.elements.link.rel.manifest": "The page plays without being installed.",
    "html.elements.meta.name.theme-color": "The browser's bars keep their own colour.",
    "html.elements.meta.name.viewport": "Only phones and tablets need it.",
  },

  "js/screens/table/wakelock.js": {
    "api.Navigator.wakeLock": "It is tested for.",
    "api.WakeLock": "It is only reached through navigator.wakeLock.",
    "api.WakeLockSentinel": "It is only reached through navigator.wakeLock.",
  },
  "js/parts/install.js": {
    "api.Window.beforeinstallprompt_event": "Without it, the offer gives the steps.",
  },
  "js/parts/clipboard.js": {
    "api.Navigator.userActivation": "It is tested for.",
    "api.UserActivation": "It is only reached through navigator.userActivation.",
    "api.Navigator.canShare": "It is tested for.",
    "api.Navigator.share": "It is only reached past canShare.",
  },
  "js/parts/files.js": {
    "api.Navigator.canShare": "It is tested for.",
    "api.Navigator.share": "It is only reached past canShare.",
  },
  "js/taps.js": {
    "api.Element.touchend_event": NO_TOUCHES,
    "api.Element.touchstart_event": NO_TOUCHES,
    "api.Touch": NO_TOUCHES,
    "api.TouchEvent": NO_TOUCHES,
    "api.TouchList": NO_TOUCHES,
  },
  "js/parts/sound.js": {
    "api.Navigator.userActivation": "It is tested for.",
    "api.Navigator.vibrate": "It is tested for.",
    "api.UserActivation": "It is only reached through navigator.userActivation.",
  },
};
