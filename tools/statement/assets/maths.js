// Sets every formula of the page with KaTeX. One that it cannot read stays as its TeX, in red.
(() => {
  "use strict";

  /** @typedef {{render: (tex: string, element: Element, options: object) => void}} Katex */

  function setMaths() {
    const katex = /** @type {Katex} */ (Reflect.get(window, "katex"));
    for (const element of document.querySelectorAll(".statement .maths")) {
      katex.render(element.textContent || "", element, {
        displayMode: element.classList.contains("display"),
        throwOnError: false,
        strict: false,
        maxSize: 20,
      });
    }
  }

  if (document.readyState === "loading") {
    document.addEventListener("DOMContentLoaded", setMaths);
  } else {
    setMaths();
  }
})();
