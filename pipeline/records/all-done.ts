/** Unlike `Promise.all`, waits for the rest before it throws, so that nothing paid for finds the store closed. */
export async function allDone<Result>(work: Promise<Result>[]): Promise<Result[]> {
  try {
    return await Promise.all(work);
  } catch (error) {
    await Promise.allSettled(work);
    throw error;
  }
}
