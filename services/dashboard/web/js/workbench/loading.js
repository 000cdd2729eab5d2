// Fetches the libraries that are not modules, each once.
const loads = new Map();

function load(url, tag, attributes) {
  if (!loads.has(url)) {
    loads.set(url, new Promise((onload, reject) => {
      const onerror = () => {
        loads.delete(url);
        reject(new Error("The dashboard does not answer."));
      };
      document.head.append(Object.assign(document.createElement(tag), attributes, { onload, onerror }));
    }));
  }
  return loads.get(url);
}

export const loadScript = (src) => load(src, "script", { src });
export const loadStyles = (href) => load(href, "link", { href, rel: "stylesheet" });
