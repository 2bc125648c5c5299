// Calls to the service. Paths are relative, so they keep the page's /k/<token>/.

export async function reach(path, options) {
  try {
    return await fetch(path, { cache: "no-store", ...options });
  } catch {
    throw new Error("The service does not answer; check that it is running.");
  }
}

/** The reply's JSON. A refusal is thrown as the service's own sentence. */
export async function call(path, options) {
  const response = await reach(path, options);
  if (!response.ok) throw new Error((await response.text()) || `The service answered ${response.status}.`);
  return response.json();
}
