// The service's HTTP API. Every failure becomes an ApiError whose message can be shown as it is.

class ApiError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

const PATIENCE_MS = 120_000;
const KEYSTROKE_PATIENCE_MS = 3000;

export const addressOf = (path, query) => `api/${path.map(encodeURIComponent).join("/")}${query ? `?${new URLSearchParams(query)}` : ""}`;

export const get = (path, query) => send("GET", path, undefined, query);

export async function send(method, path, body, query, patienceMs = PATIENCE_MS) {
  let response;
  try {
    response = await fetch(addressOf(path, query), {
      method,
      headers: { "Content-Type": body instanceof Blob ? "application/octet-stream" : "application/json", "X-Ledgerhand": "1" },
      body: body instanceof Blob ? body : body && JSON.stringify(body),
      signal: AbortSignal.timeout(patienceMs),
    });
    if (response.ok) return await (path.at(-1).endsWith(".csv") ? response.blob() : response.json());
  } catch {
    throw new ApiError("Ledgerhand can’t be reached. Check your connection, then try again.", 0);
  }
  const { detail } = await response.json().catch(() => ({}));
  const fallback = `Ledgerhand couldn’t do that (HTTP ${response.status}). Try again in a moment.`;
  throw new ApiError(typeof detail === "string" ? detail : fallback, response.status);
}

export function companyApi(id) {
  const base = ["companies", id];
  const typing = (route, body) => send("POST", [...base, route], body, undefined, KEYSTROKE_PATIENCE_MS);
  return {
    preview: (text, thread) => typing("preview", { text, thread }),
    completions: async (text, caret, thread) => (await typing("completions", { text, caret, thread })).completions,
    namesFor: async (text, intent, slot) => (await typing("completions", { text, field: { intent, slot } })).completions,
    history: async () => (await get([...base, "history"])).messages,
    threads: async () => (await get([...base, "threads"])).threads,
    examples: async () => (await get([...base, "examples"])).examples,
    thread: (thread) => get([...base, "threads", thread]),
    upload: (file) => send("POST", [...base, "uploads"], file, { name: file.name }),
    send: (text, thread, files = []) => send("POST", [...base, "messages"], { text, ...(thread && { thread }), ...(files.length > 0 && { files }) }),
    card: (card) => get([...base, "cards", card.id]),
    progress: (card) => get([...base, "cards", card.id, "progress"]),
    act: (card, action, body = { digest: card.digest }) => send("POST", [...base, "cards", card.id, action], body),
  };
}
