import { useState } from "preact/hooks";
import { call } from "../../api/client";
import type { Accounts, NewPassword } from "../../api/organiser";
import { changes } from "../../state/live";
import { useResource } from "../../state/resource";
import { counted } from "../../text/format";
import { Confirm, FileButton, useAction } from "../../ui/forms";
import { CopyButton } from "../../ui/listing";
import { Badge, Heading, Loaded, Table } from "../../ui/parts";

/**
 * Shows new passwords, which cannot be shown again. When printed, it gives slips to cut and hand
 * out.
 */
function Passwords({ passwords }: { passwords: NewPassword[] }) {
  // A leading apostrophe keeps a spreadsheet from taking a pasted name for a formula.
  const cell = (text: string): string => text.replace(/\s/g, " ").replace(/^[=+\-@"]/, "'$&");
  const text = passwords.map(({ name, username, password }) =>
    [name, username, password].map(cell).join("\t"),
  );
  return (
    <section class="card stack passwords" aria-label="New passwords">
      <div class="heading">
        <h2 role="status">{counted(passwords.length, "new password")}, shown only this once</h2>
        <div class="row">
          <CopyButton name="the passwords" text={text.join("\n")} />
          <button class="small" onClick={() => print()}>
            Print slips
          </button>
        </div>
      </div>
      <ul class="slips bare">
        {passwords.map(({ name, username, password }) => (
          <li key={username}>
            <strong>
              <bdi>{name}</bdi>
            </strong>
            <small>{location.origin}</small>
            <span>
              Username <code>{username}</code>
            </span>
            <span>
              Password <code class="password">{password}</code>
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}

function AccountTable({
  accounts,
  onReset,
}: Pick<Accounts, "accounts"> & { onReset: (made: NewPassword[]) => void }) {
  const [search, setSearch] = useState("");
  const found = accounts.filter(({ name, username }) =>
    `${name} ${username}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  return (
    <>
      <div class="heading">
        <h2>{counted(accounts.length, "account")}</h2>
        <input
          type="search"
          aria-label="Find an account"
          placeholder="Find an account"
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </div>
      <Table name="Accounts" columns={["Name", "Username", ["Password", "number"]]}>
        {found.map(({ id, name, username, role }) => (
          <tr key={id}>
            <td class="name">
              <bdi>{name}</bdi> {role === "organiser" && <Badge tone="info">organiser</Badge>}
            </td>
            <td class="name">
              <code>{username}</code>
            </td>
            <td class="number">
              <Confirm
                button="Reset"
                onConfirm={async () =>
                  onReset([await call("POST /accounts/:account/password", { account: id })])
                }
              >
                <p>
                  <bdi>{name}</bdi> is signed out everywhere, and gets a new password for you to
                  pass on.
                </p>
              </Confirm>
            </td>
          </tr>
        ))}
      </Table>
    </>
  );
}

export function AccountsPage() {
  const resource = useResource("GET /accounts", {}, { everyMs: 10_000 });
  const action = useAction();
  const [passwords, setPasswords] = useState<NewPassword[]>([]);
  // Earlier passwords stay, since they cannot be shown again.
  const show = (made: NewPassword[]): void => {
    setPasswords((old) => [
      ...made,
      ...old.filter((one) => made.every(({ username }) => username !== one.username)),
    ]);
    changes.send("everything");
    scrollTo(0, 0);
  };
  return (
    <>
      <Heading title="Accounts">
        <FileButton
          primary
          onChoose={([body]) =>
            action.start(() => call("POST /accounts/import", { body }).then(show))
          }
        >
          {action.busy ? "Importing…" : "Import from CSV"}
        </FileButton>
      </Heading>
      <p class="muted">
        The file needs a <code>username</code> column, and may have <code>name</code>,{" "}
        <code>password</code> and <code>role</code>. Missing passwords are made up for you.
      </p>
      {action.failure}
      {passwords.length > 0 && <Passwords passwords={passwords} />}
      <Loaded resource={resource}>
        {({ accounts, join_code }) => (
          <>
            <p class="card">
              Anyone can register at <strong>{location.origin}/register</strong>
              {join_code !== null && (
                <>
                  {" "}
                  with the join code <code class="join-code">{join_code}</code>
                </>
              )}
            </p>
            <AccountTable accounts={accounts} onReset={show} />
          </>
        )}
      </Loaded>
    </>
  );
}
