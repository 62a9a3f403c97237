import { useState } from "preact/hooks";
import { call } from "../../api/client";
import type { ContestSettings } from "../../api/organiser";
import type { Rules } from "../../api/site";
import { go, path } from "../../state/location";
import { localFieldText, MINUTE_MS } from "../../text/format";
import { Field, Form, Select } from "../../ui/forms";
import { Heading } from "../../ui/parts";
import { ProblemPicker } from "./picker";

const MAX_ID = 36;

function idFrom(name: string): string {
  const plain = name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return (plain.match(/[a-z0-9]+/g) ?? []).join("-").slice(0, MAX_ID);
}

type Change = (change: Partial<ContestSettings>) => void;

/** The fields keep their own text, so a value that is not touched is not rounded either. */
function Schedule({
  first,
  change,
  icpc,
}: {
  first: ContestSettings;
  change: Change;
  icpc: boolean;
}) {
  const minutes = (label: string, key: "duration_ms" | "freeze_ms", hint: string) => (
    <Field
      label={label}
      hint={hint}
      type="number"
      min={0}
      required
      defaultValue={String(Math.round(first[key] / MINUTE_MS))}
      onInput={(event) => change({ [key]: event.currentTarget.valueAsNumber * MINUTE_MS })}
    />
  );
  return (
    <div class="fields">
      <Field
        label="Start"
        hint={`In your zone, ${Intl.DateTimeFormat().resolvedOptions().timeZone}. Empty for a draft.`}
        type="datetime-local"
        defaultValue={first.start === null ? "" : localFieldText(first.start)}
        onInput={({ currentTarget: { value } }) =>
          change({ start: value ? new Date(value).getTime() : null })
        }
      />
      {minutes("Length", "duration_ms", "In minutes.")}
      {minutes("Freeze", "freeze_ms", "Minutes before the end; 0 for none.")}
      {icpc && (
        <Field
          label="Penalty"
          hint="Minutes for each rejected try."
          type="number"
          min={0}
          required
          defaultValue={String(first.penalty_minutes)}
          onInput={(event) => change({ penalty_minutes: event.currentTarget.valueAsNumber })}
        />
      )}
    </div>
  );
}

interface Props {
  /** A new contest's id is empty. */
  first: ContestSettings;
  onSave: (settings: ContestSettings) => Promise<unknown>;
}

export function SettingsForm({ first, onSave }: Props) {
  const [settings, setSettings] = useState(first);
  const [typedId, setTypedId] = useState<string>();
  const change: Change = (part) => setSettings((old) => ({ ...old, ...part }));
  const id = first.id || (typedId ?? idFrom(settings.name));
  return (
    <Form
      button={first.id ? "Save" : "Create the contest"}
      onSubmit={() => onSave({ ...settings, id })}
    >
      <div class="fields">
        <Field
          label="Name"
          required
          value={settings.name}
          onInput={(event) => change({ name: event.currentTarget.value })}
        />
        {!first.id && (
          <Field
            label="Id"
            hint="For its address and the API; it cannot change."
            required
            maxLength={MAX_ID}
            value={id}
            onInput={(event) => setTypedId(event.currentTarget.value)}
          />
        )}
        <Select
          label="Rules"
          options={[
            ["icpc", "ICPC: problems solved, then time"],
            ["ioi", "IOI: best score on each subtask"],
          ]}
          value={settings.rules}
          onChange={(rules) => change({ rules: rules as Rules })}
        />
      </div>
      <label class="check">
        <input
          type="checkbox"
          checked={settings.practice}
          onChange={() => change({ practice: !settings.practice })}
        />
        Practice: always open, with no clock
      </label>
      {!settings.practice && (
        <Schedule first={settings} change={change} icpc={settings.rules === "icpc"} />
      )}
      <ProblemPicker chosen={settings.problems} onChange={(problems) => change({ problems })} />
    </Form>
  );
}

const NEW_CONTEST: ContestSettings = {
  id: "",
  name: "",
  rules: "icpc",
  practice: false,
  start: null,
  duration_ms: 180 * MINUTE_MS,
  freeze_ms: 0,
  penalty_minutes: 20,
  problems: [],
};

export function NewContestPage() {
  const create = async (body: ContestSettings): Promise<void> => {
    const { id } = await call("POST /contests", { body });
    go(path`/contests/${id}/manage`);
  };
  return (
    <div class="stack narrow">
      <Heading title="New contest" />
      <div class="card">
        <SettingsForm first={NEW_CONTEST} onSave={create} />
      </div>
    </div>
  );
}
