// Has the shape of a prebuilt JupyterLab extension, with no build step. Browsers keep this file for
// a year, so it only fetches the real plugin from our server extension. Voilà has none, and gets none.
(() => {
  let shared;
  const borrow = async (name) => (await Object.values(shared[name])[0].get())();
  (window._JUPYTERLAB ??= {})["rbf-lab"] = {
    init: (scope) => void (shared = scope),
    async get() {
      const address = JSON.parse(document.getElementById("jupyter-config-data").textContent).rbfLabPlugin;
      const plugins = address ? await (await import(address)).default(borrow) : [];
      return () => ({ __esModule: true, default: plugins });
    },
  };
})();
