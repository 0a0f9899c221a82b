/** @type {{ report?: import("../../host.js").Report }} The review of the file last opened in History. */
export const openedFile = {};
