import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import pytest
from support import Relay, Server, catch_up, contents, one_group, one_wall

import lintel

T = TypeVar("T")


def lose_the_reply(relay: Relay, session: lintel.Session, call: Callable[[], T]) -> T:
    """Breaks the connection after `call` has changed the session, unanswered."""
    with session.watch() as watch, ThreadPoolExecutor(1) as pool:
        next(watch)
        relay.mute()
        outcome = pool.submit(call)
        try:
            next(watch, None)
        except lintel.NotFoundError:
            pass
        finally:
            relay.cut()
        return outcome.result()


def test_a_batch_whose_reply_is_lost_is_applied_once(
    session: lintel.Session, relayed: lintel.Session, relay: Relay
) -> None:
    edits = lintel.Edits()
    edits.split_wall("w", (2, 0))
    result = lose_the_reply(relay, session, lambda: relayed.apply(edits))
    assert (result.revision, session.info().revision, relay.connections) == (2, 2, 2)
    assert {"w", *result.created} == {node.id for node in session.query("Wall")}


def test_a_step_whose_reply_is_lost_is_not_repeated(
    session: lintel.Session, relayed: lintel.Session, relay: Relay
) -> None:
    with session.batch() as batch:
        batch.create("b", box={}, motion={"velocity": (1, 0, 0)})
    with pytest.raises(lintel.UnavailableError, match="may or may not have stepped"):
        lose_the_reply(relay, session, lambda: relayed.clock(steps=5))
    assert relayed.clock().step == 5


def test_a_deletion_whose_reply_is_lost_succeeds(
    client: lintel.Client,
    session: lintel.Session,
    relayed: lintel.Session,
    relay: Relay,
) -> None:
    lose_the_reply(relay, session, relayed.delete)
    assert session.id not in [info.id for info in client.list_sessions()]


def test_a_watch_gets_only_what_it_missed(
    session: lintel.Session, relayed: lintel.Session, relay: Relay
) -> None:
    with relayed.watch() as watch:
        next(watch)
        relay.cut()
        session.apply(one_group("g"))
        assert next(watch) == lintel.Update(2, False, frozenset("g"), frozenset())
    assert relay.connections == 2


def test_edits_and_watches_outlast_a_restart(stored_server: Server) -> None:
    with lintel.Client(stored_server.address) as client, ThreadPoolExecutor(1) as pool:
        session = client.create_session()
        session.apply(one_wall())
        watch = session.watch()
        next(watch)
        stored_server.kill()
        result = pool.submit(session.apply, one_group("g"))
        stored_server.start()
        assert result.result().revision == 2
        catch_up(watch, 2)
        assert set(watch.mirror.nodes) == {"ground", "w", "g"}
        assert contents(watch.mirror) == contents(session.snapshot())


def test_patience_ends_and_a_mirror_can_go_on_later(stored_server: Server) -> None:
    with lintel.Client(stored_server.address, patience=0.05) as client:
        watch = client.create_session("s").watch()
        next(watch)
        stored_server.kill()
        with pytest.raises(lintel.UnavailableError, match="no server answers"):
            next(watch)
    stored_server.start()
    with lintel.Client(stored_server.address) as client:
        assert next(client.get_session("s").watch(mirror=watch.mirror)).reset


def test_a_client_can_wait_for_a_server(relay: Relay) -> None:
    relay.cut_after(1)
    with lintel.Client(relay.address, wait_for_server=True) as client:
        assert client.list_plugins()
    assert relay.connections == 2


def test_a_timeout_ends_a_call() -> None:
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        with (
            lintel.Client(address, timeout=0.05, wait_for_server=True) as client,
            pytest.raises(lintel.UnavailableError, match=r"timeout of 0\.05 s"),
        ):
            client.list_plugins()
