const ELEMENTS = new Set(
  `svg g defs title text tspan rect circle ellipse line path polygon polyline marker mask clipPath pattern linearGradient
   radialGradient stop filter feGaussianBlur feFlood feComposite feOffset feBlend`.split(/\s+/),
);
const NAMESPACES = / xmlns(?::xlink)?="http:\/\/www\.w3\.org\/(?:2000\/svg|1999\/xlink)"/g;

/** A style sheet, a tag, or a `<` that begins neither. */
const MARKUP =
  /<style type="text\/css"><!\[CDATA\[([^<]*?)\]\]><\/style>|<\/?(\w+)((?:\s+[\w:-]+="[^"<]*")*)\s*\/?>|</g;
const ACTIVE_ATTRIBUTE = /\s(?:on\w*|[\w:]*href|src|xml[\w:]*)=/i;
/** Any address but a part of the same picture or an embedded font, and the escapes that could hide one. */
const FETCHING = /url\((?!['"]?#|"data:application\/font-woff;base64,)|image(?:-set)?\(|@import|[\\&]/i;

/**
 * Whether the picture can neither run nor fetch anything, even when it is opened by itself or put into a page.
 * D2 copies some of its input into attributes as it is, so its output is checked, and not only its input.
 */
export function isInert(svg: string): boolean {
  for (const [, css, element = '', written = ''] of svg.matchAll(MARKUP)) {
    const attributes = written.replace(NAMESPACES, '');
    if (css === undefined && !ELEMENTS.has(element)) return false;
    if (ACTIVE_ATTRIBUTE.test(attributes) || FETCHING.test(css ?? attributes)) return false;
  }
  return true;
}
