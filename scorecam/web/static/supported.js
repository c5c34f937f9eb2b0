// Starts the page, or says why it cannot. It uses old syntax, so that it runs in any browser.
(function () {
  function show(id) {
    document.getElementById(id).removeAttribute("hidden");
  }

  // All three came with iOS 15.4.
  if (!window.HTMLDialogElement || !Array.prototype.at || !Object.hasOwn) return show("too-old");
  // The site, which scores by itself, needs more.
  var needs = document.currentScript.getAttribute("data-needs");
  if (needs && !needs.split(" ").every(function (name) { return name in window; })) return show("too-old");
  var script = document.createElement("script");
  script.type = "module";
  script.src = new URL("main.js", document.currentScript.src);
  script.onerror = function () {
    show("not-loaded");
  };
  document.head.appendChild(script);
})();
