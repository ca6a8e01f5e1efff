const MOST_LISTED = 4;

/** Messages in the command line's words. */
export function Faults({ messages }: { messages: string[] }) {
  if (messages.length === 0) return null;
  const more = messages.length - MOST_LISTED;
  return (
    <ul class="card faults">
      {messages.slice(0, MOST_LISTED).map((message, at) => (
        <li key={at}>{message}</li>
      ))}
      {more > 0 && <li>and {more} more</li>}
    </ul>
  );
}
