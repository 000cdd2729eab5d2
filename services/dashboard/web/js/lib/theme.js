import { useEffect } from "preact/hooks";

const darkSystem = matchMedia("(prefers-color-scheme: dark)");

export const isDark = () => (document.documentElement.dataset.theme ?? (darkSystem.matches ? "dark" : "light")) === "dark";

export function useThemeChange(apply) {
  useEffect(() => {
    const ending = new AbortController();
    addEventListener("themechange", apply, ending);
    darkSystem.addEventListener("change", apply, ending);
    return () => ending.abort();
  }, []);
}

export function switchTheme() {
  localStorage.theme = document.documentElement.dataset.theme = isDark() ? "light" : "dark";
  dispatchEvent(new Event("themechange"));
}
