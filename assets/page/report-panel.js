// Downloading and copying the report, and the sheet with the tester's name, comment and the way to delete it all.

import { content } from "./content.js";
import { element, onClick, typedElement } from "./dom.js";
import { cleanText, LONGEST_COMMENT, LONGEST_NAME, progress } from "./progress.js";
import { reportedLevels, reportFileName, reportText } from "./report.js";
import { words } from "./settings.js";
import { sheets, toast } from "./sheets.js";

/** A browser may still need the address while it asks where to save. */
let downloadAddress = "";

function downloadReport() {
  URL.revokeObjectURL(downloadAddress);
  downloadAddress = URL.createObjectURL(new Blob([reportText()], { type: "application/json" }));
  const link = document.createElement("a");
  link.href = downloadAddress;
  link.download = reportFileName();
  link.click();
  toast(words().downloaded);
}

async function copyReport() {
  const text = reportText();
  try {
    await navigator.clipboard.writeText(text);
    toast(words().copied);
  } catch {
    const field = typedElement("report-text", HTMLTextAreaElement);
    field.value = text;
    sheets.open("copy-by-hand");
    field.focus();
    field.select();
    field.scrollTop = 0;
  }
}

/** @param {boolean} isAsking */
function askToDelete(isAsking) {
  element("delete").hidden = isAsking;
  element("confirm").hidden = !isAsking;
}

export function updateReportPanel() {
  if (!sheets.isOpen("report")) return;
  const attemptCount = reportedLevels().reduce((sum, { attempts }) => sum + attempts.length, 0);
  const solved = words().solvedCount(progress.solvedCount(), content.levels.length);
  element("report-summary").textContent = `${solved} · ${words().attemptCount(attemptCount)}`;
}

/**
 * @param {() => void} recordTime Brings the record up to this moment.
 * @param {() => void} onDeleted
 */
export function setUpReportPanel(recordTime, onDeleted) {
  /** @type {{ part: "name" | "comment", field: HTMLInputElement | HTMLTextAreaElement, longest: number }[]} */
  const entries = [
    { part: "name", field: typedElement("tester-name", HTMLInputElement), longest: LONGEST_NAME },
    { part: "comment", field: typedElement("tester-comment", HTMLTextAreaElement), longest: LONGEST_COMMENT },
  ];
  for (const { part, field, longest } of entries) {
    field.maxLength = longest;
    field.addEventListener("input", () => {
      progress.change((record) => {
        record[part] = cleanText(field.value, longest);
      });
    });
  }

  onClick("open-report", () => {
    for (const { part, field } of entries) field.value = progress.record[part];
    askToDelete(false);
    sheets.toggle("report");
  });
  onClick("download", () => {
    recordTime();
    downloadReport();
  });
  onClick("copy", () => {
    recordTime();
    copyReport();
  });
  onClick("delete", () => {
    askToDelete(true);
    element("cancel-delete").focus();
  });
  onClick("cancel-delete", () => {
    askToDelete(false);
    element("delete").focus();
  });
  onClick("confirm-delete", () => {
    progress.delete();
    onDeleted();
    toast(words().deleted);
  });
}
