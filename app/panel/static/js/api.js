// The service's HTTP API. Every failure becomes an ApiError whose message can be shown as it is.

export class ApiError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

const PATIENCE_MS = 120_000;

async function call(method, path, body) {
  let response;
  try {
    response = await fetch(`api/${path.map(encodeURIComponent).join("/")}`, {
      method,
      headers: { "Content-Type": "application/json", "X-Ledgerhand": "1" },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    if (response.ok) return await response.json();
  } catch {
    throw new ApiError("Ledgerhand can’t be reached. Check your connection, then try again.", 0);
  }
  const { detail } = await response.json().catch(() => ({}));
  const fallback = `Ledgerhand couldn’t do that (HTTP ${response.status}). Try again in a moment.`;
  throw new ApiError(typeof detail === "string" ? detail : fallback, response.status);
}

export const listCompanies = async () => (await call("GET", ["companies"])).companies;

export function companyApi(id) {
  const base = ["companies", id];
  return {
    threads: async () => (await call("GET", [...base, "threads"])).threads,
    examples: async () => (await call("GET", [...base, "examples"])).examples,
    thread: (thread) => call("GET", [...base, "threads", thread]),
    send: (text, thread) => call("POST", [...base, "messages"], thread ? { text, thread } : { text }),
    card: (card) => call("GET", [...base, "cards", card.id]),
    act: (card, action) => call("POST", [...base, "cards", card.id, action], { digest: card.digest }),
  };
}
