// Turns a file into a session, and goes to that session's page.
import { del, get, set } from 'idb-keyval'
import type { Diagnostic } from '../../src/gen/lintel/v1/update_pb.js'
import { type Client, Code, ConnectError, type CreateOptions, type FileOptions } from '../../src/index.js'
import { attempt, withProgress } from '../page/notices.js'
import { addressOf, labelsFor } from './names.js'

/** What the server does not keep of a file. It is handed to the session's page through the browser's storage. */
export interface Source {
  /** It is kept only if its lengths look wrong, so that it can be read again. */
  file?: File
  /** What reading the file found. */
  warnings: readonly Diagnostic[]
}

const EMPTY_SCENE = JSON.stringify({ nodes: [{ id: 'ground', name: 'Ground floor', level: { roomFloors: true } }] })

/** True for the warning that a whole plan, and not one field, seems to be in other units. */
export const doubtsUnits = ({ code, message }: Diagnostic): boolean =>
  code === 'not-in-metres' && message.includes('--units')

/** Returns the source of a session that this browser has just opened, once. Storage may be forbidden. */
export async function takeSource(id: string): Promise<Source> {
  try {
    const source = await get<Source>(id)
    await del(id)
    return source ?? { warnings: [] }
  } catch {
    return { warnings: [] }
  }
}

/** Creates a session with the first free id that resembles `name`, and goes to it. */
async function open(client: Client, name: string, options: CreateOptions, file?: File): Promise<void> {
  const stem = (
    name
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .match(/\w[\w-]*/g)
      ?.join('_') ?? 'scene'
  ).slice(0, 100)
  for (let number = 1; ; number++) {
    try {
      const { id, warnings } = await client.createSession({
        ...options,
        id: number === 1 ? stem : `${stem}-${number}`,
        labels: labelsFor(name),
      })
      const source: Source = { warnings, file: warnings.some(doubtsUnits) ? file : undefined }
      await attempt(() => set(id, source))
      return location.assign(addressOf(id))
    } catch (error) {
      if (ConnectError.from(error).code !== Code.AlreadyExists) throw error
    }
  }
}

export const startSketch = (client: Client): Promise<void> =>
  withProgress('Starting', (signal) => open(client, 'sketch', { file: EMPTY_SCENE, signal }))

/** Reads a file and has `send` send it, under a progress bar. */
export function sendFile(file: File, send: (bytes: Uint8Array, options: FileOptions) => Promise<void>): Promise<void> {
  return withProgress(`Building ${file.name}`, async (signal, advance) => {
    const onProgress = (share: number): void =>
      share < 1 ? advance(`Sending ${file.name}`, share) : advance(`Building ${file.name}`)
    await send(new Uint8Array(await file.arrayBuffer()), { signal, onProgress })
  })
}

export function openFile(client: Client, file: File): Promise<void> {
  const name = file.name.replace(/(\.(pascal|lintel|scene|json))+$/i, '')
  return sendFile(file, (bytes, options) => open(client, name, { ...options, file: bytes }, file))
}

/** Shows the browser's file picker. Returns nothing if the user cancels it. */
export function pickFile(): Promise<File | undefined> {
  const picker = Object.assign(document.createElement('input'), { type: 'file' })
  picker.click()
  return new Promise((resolve) => {
    picker.onchange = picker.oncancel = () => resolve(picker.files?.[0])
  })
}

function onlyFileOf({ files, items }: DataTransfer): File {
  if ([...items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    throw new Error('That is a folder. Drop one scene file.')
  }
  const [file, ...others] = files
  if (!file || others.length > 0) throw new Error(`Those are ${files.length} files. Drop one at a time.`)
  return file
}

/** Opens a scene file that is dropped anywhere on the page. */
export function acceptDrops(client: Client): void {
  const follow = (event: DragEvent): void => {
    const { dataTransfer, type } = event
    if (!dataTransfer?.types.includes('Files')) return
    event.preventDefault()
    document.body.classList.toggle('dropping', type === 'dragover')
    if (type === 'drop') attempt(() => openFile(client, onlyFileOf(dataTransfer)))
  }
  for (const type of ['dragover', 'dragleave', 'drop'] as const) document.addEventListener(type, follow)
}
