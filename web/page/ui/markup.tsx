/** SVG that cpz has drawn. It escapes all text in it. */
export function Markup({ svg, name }: { svg: string; name?: string }) {
  return <g class={name} dangerouslySetInnerHTML={{ __html: svg }} />;
}
