import { render, type VNode } from 'preact'
import { Client, Code, ConnectError } from '../src/index.js'
import { Brand } from './page/controls.js'
import { isServerAway, Notices } from './page/notices.js'
import { messageOf } from './page/text.js'
import { showHome } from './sessions/home.js'
import { acceptDrops } from './sessions/opening.js'
import { showWorkspace } from './workspace.js'

/** Returns the tab's token. One that follows `#token=` in the address is first moved out of sight. */
function takeToken(): string | undefined {
  const given = new URLSearchParams(location.hash.slice(1)).get('token')
  if (given) {
    sessionStorage.setItem('token', given)
    history.replaceState(null, '', location.pathname + location.search)
  }
  // A token that no header can hold is as good as none.
  return sessionStorage.getItem('token')?.match(/^[!-~]+$/)?.[0]
}

function TokenForm(): VNode {
  const signIn = (event: SubmitEvent): void => {
    event.preventDefault()
    sessionStorage.setItem('token', String(new FormData(event.target as HTMLFormElement).get('token')).trim())
    location.reload()
  }
  return (
    <form class="row" onSubmit={signIn}>
      <input type="password" name="token" aria-label="Token" placeholder="Token" />
      <button type="submit">Sign in</button>
    </form>
  )
}

function Failure({ error }: { error: unknown }): VNode {
  const needsToken = [Code.Unauthenticated, Code.PermissionDenied].includes(ConnectError.from(error).code)
  return (
    <main class="home">
      <Brand />
      <p role="alert">{messageOf(error)}</p>
      {needsToken && <TokenForm />}
    </main>
  )
}

const show = (page: VNode): void => render([page, <Notices key="notices" />], document.body)

const client = new Client(new URL('.', location.href).href, {
  token: takeToken(),
  patience: Infinity,
  // The server has just served this page, so the address is right.
  waitForServer: true,
  onOutage: (isOut) => (isServerAway.value = isOut),
})
const id = new URLSearchParams(location.search).get('session')
acceptDrops(client)
show(<main />)
try {
  await (id ? showWorkspace(client.session(id), show) : showHome(client, show))
} catch (error) {
  show(<Failure error={error} />)
}
