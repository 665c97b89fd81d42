import { type Signal, signal } from '@preact/signals'
import type { VNode } from 'preact'
import type { Session as SessionInfo } from '../../src/gen/lintel/v1/service_pb.js'
import type { Client } from '../../src/index.js'
import { Button } from '../page/controls.js'
import { isServerAway, OUTAGE } from '../page/notices.js'
import { counted } from '../page/text.js'
import { isTabVisible, until } from '../page/waiting.js'
import { addressOf, nameOf, rename } from './names.js'
import { openFile, pickFile, startSketch } from './opening.js'

const MOST_LISTED = 500
/** In milliseconds. Asking again is also how the page learns of an outage. */
const LISTING_INTERVAL = 3000

interface HomeProps {
  client: Client
  /** Absent until the server has first answered. */
  sessions: Signal<SessionInfo[] | undefined>
}

/** Lists one more than is shown, if there is one, so that the page can say so. */
async function refresh({ client, sessions }: HomeProps): Promise<void> {
  const found: SessionInfo[] = []
  for await (const session of client.listSessions()) if (found.push(session) > MOST_LISTED) break
  sessions.value = found
}

function SessionRow({ info, ...home }: HomeProps & { info: SessionInfo }): VNode {
  const session = home.client.session(info.id)
  const name = nameOf(info)
  const erase = async (): Promise<void> => {
    if (confirm(`Delete “${name}”? This cannot be undone.`)) await session.delete()
  }
  return (
    <li class="row">
      <a href={addressOf(info.id)}>
        <bdi>{name}</bdi>
        <span class="faint">
          {name !== info.id && `${info.id}, `}
          {counted(info.nodeCount, 'node')}, revision {String(info.revision)}
        </span>
      </a>
      <Button once action={() => rename(session, name).then(() => refresh(home))}>
        Rename
      </Button>
      <Button once action={() => erase().then(() => refresh(home))}>
        Delete
      </Button>
    </li>
  )
}

function Home(home: HomeProps): VNode {
  const { client } = home
  const sessions = home.sessions.value
  return (
    <main class="home">
      <h1 class="brand">
        <img src="icon.svg" alt="" width={32} />
        Lintel
      </h1>
      {isServerAway.value && (
        <p class="outage" role="status">
          {OUTAGE}
        </p>
      )}
      <div class="drop">
        <p>Drop a Lintel, Pascal Editor, IFC or DXF file here</p>
        <div class="row">
          <Button action={() => pickFile().then((file) => file && openFile(client, file))}>Choose a file</Button>
          <Button once action={() => startSketch(client)}>
            Start from nothing
          </Button>
        </div>
      </div>
      <section>
        <h2>Sessions</h2>
        {sessions?.length === 0 && <p class="faint">None yet.</p>}
        <ul class="sessions">
          {sessions?.slice(0, MOST_LISTED).map((info) => (
            <SessionRow key={info.id} info={info} {...home} />
          ))}
        </ul>
        {sessions?.[MOST_LISTED] && <p class="faint">There are more: see `lintel session list`.</p>}
      </section>
    </main>
  )
}

/** Shows the list of sessions and keeps it current. It ends only with an error that another attempt would not mend. */
export async function showHome(client: Client, show: (page: VNode) => void): Promise<never> {
  const home: HomeProps = { client, sessions: signal() }
  show(<Home {...home} />)
  for (;;) {
    await refresh(home)
    await new Promise((resume) => setTimeout(resume, LISTING_INTERVAL))
    await until(() => isTabVisible.value)
  }
}
