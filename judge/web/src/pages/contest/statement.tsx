import type { Document, Problem, Sample } from "../../api/site";
import { RichText } from "../../text/rich-text";
import { Icon } from "../../ui/icon";
import { Interaction, Listing } from "../../ui/listing";
import { Notice } from "../../ui/parts";

function SampleView({ sample, number }: { sample: Sample; number: number }) {
  return (
    <div class="sample" lang="en">
      {sample.interaction === null ? (
        <>
          <Listing title={`Sample input ${number}`} text={sample.input} />
          <Listing title={`Sample output ${number}`} text={sample.answer} />
        </>
      ) : (
        <Interaction title={`Sample ${number}`} text={sample.interaction} />
      )}
    </div>
  );
}

function FileLink({ document, name }: { document: Document | null; name: string }) {
  if (!document?.file_url) return null;
  return (
    <p>
      <a
        class={document.html ? "button small" : "button primary"}
        href={document.file_url}
        target="_blank"
      >
        Open the {name} as {document.file_url.endsWith(".pdf") ? "a PDF" : "a web page"}
      </a>
    </p>
  );
}

export function Statement({ problem }: { problem: Problem }) {
  const { statement, samples, constraints_html, attachments } = problem;
  return (
    <>
      {!statement && <Notice tone="plain">This problem has no statement.</Notice>}
      <FileLink document={statement} name="statement" />
      <RichText
        html={statement?.html ?? ""}
        language={statement?.language}
        samples={samples.map((sample, index) => (
          <SampleView key={index} sample={sample} number={index + 1} />
        ))}
      >
        {constraints_html && (
          <>
            <h2>Constraints</h2>
            <RichText html={constraints_html} />
          </>
        )}
      </RichText>
      {attachments.length > 0 && (
        <div class="row">
          {attachments.map(({ name, url }) => (
            <a key={name} class="button small" href={url} download={name}>
              <Icon name="download" />
              {name}
            </a>
          ))}
        </div>
      )}
    </>
  );
}

export function Editorial({ editorial }: { editorial: Document }) {
  return (
    <details class="card editorial">
      <summary>
        <strong>Editorial</strong>
        <small>gives the solution away</small>
      </summary>
      <FileLink document={editorial} name="editorial" />
      <RichText html={editorial.html} language={editorial.language} />
    </details>
  );
}
