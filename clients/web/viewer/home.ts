import { type Client, Code, ConnectError, type CreateOptions } from '../src/index.js'
import { attempt, button, fill, h, hideProgress, showProgress } from './dom.js'

const MOST_LISTED = 500
const EMPTY_SCENE = JSON.stringify({ nodes: [{ id: 'ground', name: 'Ground floor', level: {} }] })

const addressOf = (id: string): string => `?${new URLSearchParams({ session: id })}`

/** Goes to a new session, with the first id after `name` that is free. */
async function open(client: Client, name: string, options: CreateOptions): Promise<void> {
  const stem =
    name
      .replace(/\..*/s, '')
      .replace(/[^\w-]+/g, '_')
      .replace(/^-+/, '')
      .slice(0, 100) || 'scene'
  for (let number = 1; ; number++) {
    try {
      const session = await client.createSession({ ...options, id: number === 1 ? stem : `${stem}-${number}` })
      // The warnings of reading a file are no part of its scene, so this is the only way to them.
      sessionStorage.setItem(`warnings:${session.id}`, JSON.stringify(session.warnings))
      return location.assign(addressOf(session.id))
    } catch (error) {
      if (ConnectError.from(error).code !== Code.AlreadyExists) throw error
    }
  }
}

async function openFile(client: Client, file?: File): Promise<void> {
  if (!file) return
  const onProgress = (share: number): void =>
    share < 1 ? showProgress(`Sending ${file.name}`, share) : showProgress(`Building ${file.name}`)
  onProgress(1)
  try {
    await open(client, file.name, { file: new Uint8Array(await file.arrayBuffer()), onProgress })
  } finally {
    hideProgress()
  }
}

/** A scene file that is dropped anywhere on the page is opened. */
export function acceptDrops(client: Client): void {
  const over = (event: DragEvent): void => {
    event.preventDefault()
    document.body.classList.toggle('dropping', event.type === 'dragover')
  }
  document.addEventListener('dragover', over)
  document.addEventListener('dragleave', over)
  document.addEventListener('drop', (event) => {
    over(event)
    attempt(() => openFile(client, event.dataTransfer?.files[0]))
  })
}

export async function showHome(client: Client): Promise<void> {
  const items: HTMLElement[] = []
  for await (const { id, nodeCount, revision } of client.listSessions()) {
    if (items.length === MOST_LISTED) {
      items.push(h('li', { className: 'faint' }, 'There are more: see `lintel session list`.'))
      break
    }
    const facts = h('span', { className: 'faint' }, `${nodeCount.toLocaleString()} nodes, revision ${revision}`)
    items.push(h('li', {}, h('a', { href: addressOf(id) }, id, facts)))
  }
  const picker = h('input', { type: 'file', hidden: true })
  picker.onchange = () => attempt(() => openFile(client, picker.files?.[0]).finally(() => (picker.value = '')))
  const choices = h(
    'div',
    { className: 'row' },
    button('Choose a file', () => picker.click()),
    button('Start from nothing', () => open(client, 'sketch', { file: EMPTY_SCENE })),
  )
  const list =
    items.length > 0 ? h('ul', { className: 'sessions' }, ...items) : h('p', { className: 'faint' }, 'None yet.')
  const page = h(
    'main',
    { className: 'home' },
    h('h1', { className: 'brand' }, h('img', { src: 'icon.svg', alt: '', width: 32 }), 'Lintel'),
    h('div', { className: 'drop' }, h('p', {}, 'Drop a Pascal Editor or Lintel scene file here'), choices, picker),
    h('section', {}, h('h2', {}, 'Sessions'), list),
  )
  fill(document.body, [page])
}
