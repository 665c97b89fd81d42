// A session's id is fixed and in ASCII. The name that a person sees is its label `name`.
import type { Session as SessionInfo } from '../../src/gen/lintel/v1/service_pb.js'
import type { Session } from '../../src/index.js'

const MOST_LABEL_BYTES = 256

export const nameOf = ({ id, labels }: SessionInfo): string => labels.name || id

export const addressOf = (id: string): string => `?${new URLSearchParams({ session: id })}`

/** Returns the labels that give a session that name, cut to what a label can hold. */
export function labelsFor(name: string): { name: string } {
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(MOST_LABEL_BYTES))
  return { name: name.slice(0, read).trim() }
}

/** Asks the user for a new name. Returns the name that the session then has. */
export async function rename(session: Session, name: string): Promise<string> {
  const answer = prompt('Name of the session', name)
  return answer === null ? name : nameOf(await session.setLabels(labelsFor(answer)))
}
