// What the figures say, in the language in use. The wording is in ../labels.
import { element } from "./dom.js";

let wording = {};
const NUMBER = /^[−\d][\d.,e-]*$/; // A browser would break a line after the hyphen of 5e-6.

// Call this before building or drawing a figure.
export const useLabels = (table) => (wording = table);

// A label with its slots filled, as a list of text and elements. A value is never read as markup.
export function say(key, values = {}) {
  const template = (values.n === 1 && wording[`${key}_one`]) || wording[key];
  const filled = (text) => text.split(/\{(\w+)\}/).map((part, at) => (at % 2 ? element(NUMBER.test(values[part]) ? "bdi.numeral" : "bdi", values[part]) : part));
  return template.split("**").flatMap((part, at) => (at % 2 ? element("b", filled(part)) : filled(part)));
}

// The same as plain text.
export const phrase = (key, values) => element("", say(key, values)).textContent;

// A name that Python gave, such as a method's.
export const translated = (name) => (Object.hasOwn(wording.names, name) ? wording.names[name] : name);
