const FIRST_RETRY_MS = 2000;

/**
 * Fetches the text at a URL, and retries until that succeeds.
 * @param {string} url
 */
export async function fetchWithRetry(url) {
  for (let waitMs = FIRST_RETRY_MS; ; waitMs *= 1.5) {
    const response = await fetch(url).catch(() => null);
    const text = response?.ok && (await response.text().catch(() => null));
    if (text) return text;
    await new Promise((resolve) => setTimeout(resolve, waitMs));
  }
}
