import { useResource } from "../../state/resource";
import { Icon } from "../../ui/icon";
import { Loaded } from "../../ui/parts";

interface Props {
  /** Ids in the library, in the contest's order. */
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

export function ProblemPicker({ chosen, onChange }: Props) {
  const library = useResource("GET /problems", {}, { topics: ["problems"] });
  const titleOf = (id: string): string => {
    const title = library.data?.find((problem) => problem.id === id)?.title ?? "";
    return title || id;
  };
  const without = (id: string): string[] => chosen.filter((other) => other !== id);
  const moveUp = (id: string, index: number): void => {
    if (index > 0) onChange([...chosen.slice(0, index - 1), id, ...without(id).slice(index - 1)]);
  };
  return (
    <fieldset class="stack tight">
      <legend>Problems</legend>
      <ol class="picked bare">
        {chosen.map((id, index) => (
          <li key={id}>
            <span class="label">{index + 1}</span>
            <strong>{titleOf(id)}</strong>
            <button
              type="button"
              class="quiet"
              aria-label={`Move ${titleOf(id)} up`}
              aria-disabled={index === 0}
              onClick={() => moveUp(id, index)}
            >
              <Icon name="up" />
            </button>
            <button
              type="button"
              class="quiet"
              aria-label={`Remove ${titleOf(id)}`}
              onClick={() => onChange(without(id))}
            >
              <Icon name="cross" />
            </button>
          </li>
        ))}
      </ol>
      <Loaded resource={library}>
        {(problems) => (
          <div class="row">
            {problems
              .filter(
                ({ id, state, version }) =>
                  (state !== "failed" || version !== "") && !chosen.includes(id),
              )
              .map(({ id, title }) => (
                <button
                  key={id}
                  type="button"
                  class="small"
                  aria-label={`Add ${title || id}`}
                  onClick={() => onChange([...chosen, id])}
                >
                  <Icon name="plus" />
                  {title || id}
                </button>
              ))}
          </div>
        )}
      </Loaded>
      <small>
        Others can be uploaded to the{" "}
        <a href="/organiser/problems" target="_blank">
          library
        </a>
        .
      </small>
    </fieldset>
  );
}
