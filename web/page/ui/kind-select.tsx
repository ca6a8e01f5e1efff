import type { KindInfo } from "cpz";

interface Props {
  label: string;
  kinds: KindInfo[];
  name: string | undefined;
  onChoose: (kind: KindInfo) => void;
}

export function KindSelect({ label, kinds, name, onChoose }: Props) {
  const onChange = ({ currentTarget }: { currentTarget: HTMLSelectElement }) => {
    const kind = kinds[currentTarget.selectedIndex];
    if (kind) onChoose(kind);
  };
  return (
    <label>
      {label}
      <select value={name} onChange={onChange}>
        {kinds.map((kind) => (
          <option key={kind.name} value={kind.name}>
            {kind.title}
          </option>
        ))}
      </select>
    </label>
  );
}
