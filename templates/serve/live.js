// Added to each page by `rollpress serve`. It reloads the page when it changes, and shows any problems.
(() => {
  const { events, stamp } = document.currentScript.dataset;
  const stylesheet = new URL("live.css", document.currentScript.src);
  const FAILURES = {
    site: "The build failed, so this page has not changed.",
    print: "A printed aid failed. The site is up to date, but the printed aids are not.",
  };
  let stream, panel, shown = "";

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function show({ report, failed }) {
    if (failed + report === shown) return;
    shown = failed + report;
    panel?.remove();
    if (!report) return;
    const heading = FAILURES[failed] ?? report.split("\n").pop();
    panel = element("div", { id: "rollpress-problems" });
    panel.attachShadow({ mode: "open" }).append(
      element("link", { rel: "stylesheet", href: stylesheet }),
      element(
        "details",
        { open: Boolean(failed), className: failed ? "failed" : "" },
        element("summary", {}, heading),
        element("pre", { role: failed ? "alert" : "status" }, report),
      ),
    );
    document.body.append(panel);
  }

  // A browser allows few connections to one host, so a hidden tab gives its own up.
  function listen() {
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource(events);
    stream.onmessage = ({ data }) => {
      const status = JSON.parse(data);
      if (status.stamp === stamp) return show(status);
      stream.close();
      location.reload();
    };
  }

  document.addEventListener("visibilitychange", listen);
  listen();
})();
