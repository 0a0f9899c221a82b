/** Gives an older browser one sentence instead of the game. It is ES5, so that any can read it. */

if (
  !("CSS" in window && CSS.supports("(container-type: size)") && CSS.supports("selector(:has(a))"))
) {
  tellTooOld();
}

function tellTooOld() {
  var main = document.getElementsByTagName("main")[0];
  var script = document.getElementsByTagName("script");
  var known = String(document.documentElement.getAttribute("data-languages")).split(" ");
  var language =
    known.indexOf(navigator.language) < 0 ? navigator.language.split("-")[0] : navigator.language;
  var request = new XMLHttpRequest();
  var folder = script[script.length - 1].src.replace("js/too-old.js", "catalogues/");
  var english = t(
    "Shut the Box needs a newer browser: at least iOS 16, Safari 16, Chrome 105 or Firefox 121."
  );

  main.className = "page home lead";
  main.textContent = english;
  window.stop(); // The parser never reaches the game's own script.
  if (known.indexOf(language) < 1) return;
  request.onload = translate;
  request.open("GET", folder.concat(language, ".json"));
  request.send();

  function translate() {
    main.textContent = JSON.parse(request.responseText).translations[english][0];
    document.documentElement.lang = language;
  }

  /** @param {string} words Marked for translation. */
  function t(words) {
    return words;
  }
}
