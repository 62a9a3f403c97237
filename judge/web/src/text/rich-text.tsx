import { type ComponentChild, type ComponentChildren, Fragment, h } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

// The server's HTML is safe already. It is still rebuilt from these lists, and never assigned as
// markup, so that one mistake is not enough to let an author's text act.
const TAGS = new Set(
  (
    "a blockquote br code del div em h2 h3 h4 h5 h6 hr img li ol p pre span strong sub sup " +
    "table tbody td th thead tr u ul"
  ).split(" "),
);
const ATTRIBUTES = ["class", "href", "src", "alt", "width", "start", "colspan"];
const SAMPLE_PLACES = ".next-sample, .remaining-samples";

function Maths({ tex, display }: { tex: string; display: boolean }) {
  const place = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const element = place.current;
    if (!element) return;
    element.textContent = tex;
    void import("./maths").then(({ drawMaths }) => drawMaths(tex, element, display));
  }, [tex, display]);
  return <span ref={place} class={display ? "math display" : "math"} />;
}

/** Removes from `samples` each sample that the text shows at a place of its own. */
function rebuild(node: Node, samples: ComponentChild[]): ComponentChild {
  if (!(node instanceof Element) || !TAGS.has(node.localName)) return node.textContent;
  if (node.matches(".next-sample")) return samples.shift();
  if (node.matches(".remaining-samples")) return samples.splice(0);
  if (node.matches(".math"))
    return <Maths tex={node.textContent} display={node.matches(".display")} />;

  const children = [...node.childNodes].map((child) => rebuild(child, samples));
  if (node.localName === "p" && node.querySelector(SAMPLE_PLACES))
    return h(Fragment, null, children);
  const attributes = Object.fromEntries(ATTRIBUTES.map((name) => [name, node.getAttribute(name)]));
  if (node.localName === "a") Object.assign(attributes, { target: "_blank", rel: "noreferrer" });
  const element = h(node.localName, attributes, children);
  return node.localName === "table" ? <div class="scroll">{element}</div> : element;
}

interface Props {
  html: string;
  language?: string;
  /** Samples for which the text has no place come last, after the children. */
  samples?: ComponentChild[];
  children?: ComponentChildren;
}

export function RichText({ html, language, samples = [], children }: Props) {
  const { body } = useMemo(() => new DOMParser().parseFromString(html, "text/html"), [html]);
  const unplaced = [...samples];
  const content = [...body.childNodes].map((node) => rebuild(node, unplaced));
  return (
    <div class="rich-text">
      <div lang={language}>{content}</div>
      {children}
      {unplaced}
    </div>
  );
}
