import { createTheme, type CSSVariablesResolver } from "@mantine/core";

const FONT = "Inter, system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif";

export const theme = createTheme({
  primaryColor: "laurel",
  primaryShade: 7,
  defaultRadius: "md",
  cursorType: "pointer",
  respectReducedMotion: true,
  fontFamily: FONT,
  headings: {
    fontFamily: FONT,
    fontWeight: "650",
    sizes: { h1: { fontSize: "1.625rem" }, h2: { fontSize: "1rem" }, h3: { fontSize: "0.875rem" } },
  },
  // prettier-ignore
  colors: {
    laurel: [
      "#e9f9f2", "#d2f2e4", "#a6e5ca", "#73d6ae", "#46c695",
      "#22b07d", "#129566", "#0b7a55", "#096647", "#07513a",
    ],
    dark: [
      "#e3e8e6", "#bcc5c2", "#97a29e", "#6c7874", "#333d3a",
      "#29322f", "#202825", "#181e1c", "#111615", "#0c100f",
    ],
  },
  components: {
    Badge: { defaultProps: { variant: "light", radius: "sm", tt: "none", fw: 600 } },
    Modal: { defaultProps: { centered: true, closeButtonProps: { "aria-label": "Close" } } },
    Notification: { defaultProps: { closeButtonProps: { "aria-label": "Dismiss" } } },
    Table: { defaultProps: { horizontalSpacing: "md", verticalSpacing: "xs" } },
    InputWrapper: {
      defaultProps: { inputWrapperOrder: ["label", "input", "description", "error"] },
    },
  },
});

/** The library's own shades of these are too faint to read. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    "--mantine-color-dimmed": "#5f6b67",
    "--mantine-color-error": "#c92a2a",
    "--mantine-color-yellow-light-color": "#7a4f00",
    "--mantine-color-orange-light-color": "#9c3606",
    "--mantine-color-red-light-color": "#a61e1e",
    "--mantine-color-cyan-light-color": "#0a5f6e",
  },
  dark: { "--mantine-color-error": "#ff8787", "--mantine-color-gray-light": "#333d3a" },
});
