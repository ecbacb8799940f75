import { Color, ColorManagement } from "three";

// Colours go to the screen as the style sheet writes them.
ColorManagement.enabled = false;

/** A colour from styles/base.css. */
export const colour = (name: string): Color =>
  new Color(getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim());
