import asyncio
import inspect
from pathlib import Path

import pytest
from support import HOUSE, Server, contents, large_mesh, one_group, one_wall

import lintel
from lintel import aio


@pytest.mark.parametrize("name", aio.__all__)
def test_both_clients_have_one_surface(name: str) -> None:
    def surface(module: object) -> dict[str, object]:
        members = inspect.getmembers(getattr(module, name), inspect.isfunction)
        return {
            member: inspect.signature(function)
            for member, function in members
            if not member.startswith("_")
        }

    assert surface(lintel) == surface(aio) != {}


def test_a_session_from_start_to_end(server: Server, tmp_path: Path) -> None:
    # It may be made before there is a loop.
    client = aio.Client(server.address)

    async def main() -> None:
        async with client:
            session = await (await client.import_session(HOUSE)).fork()
            async with session.batch(inverse=True) as batch:
                batch.add(*large_mesh("m"))
            assert "m" in (await session.snapshot()).nodes
            await session.save(tmp_path / "house.glb")
            assert (await session.sync(await session.export("lintel"))).edit_count == 0
            assert len((await session.rooms(levels=["upper"])).rooms) == 2
            await session.apply(batch.result.inverse)
            assert await session.query("Mesh") == []
            await session.delete()
            with pytest.raises(lintel.NotFoundError):
                await session.export()

    asyncio.run(main())
    assert (tmp_path / "house.glb").stat().st_size > 1 << 20


def test_a_failed_batch_changes_nothing(server: Server) -> None:
    async def main() -> int:
        async with aio.Client(server.address) as client:
            session = await client.create_session()
            with pytest.raises(lintel.RefusedError, match="nobody"):
                async with session.batch() as batch:
                    batch.delete("nobody")
            with pytest.raises(lintel.InvalidError):  # noqa: PT012
                async with session.batch() as batch:
                    batch.level("good")
                    batch.level("bad", hieght=3)
            return (await session.info()).revision

    assert asyncio.run(main()) == 0


def test_tasks_share_a_client(server: Server) -> None:
    async def main() -> list[lintel.Result]:
        async with aio.Client(server.address) as client:
            session = await client.create_session()
            batches = (session.apply(one_group(f"g{i}")) for i in range(300))
            return await asyncio.gather(*batches)

    revisions = [result.revision for result in asyncio.run(main())]
    assert sorted(revisions) == list(range(1, 301))


def test_a_watch_goes_on_after_a_cancelled_wait(server: Server) -> None:
    async def main() -> lintel.Update:
        async with aio.Client(server.address) as client:
            session = await client.create_session()
            async with session.watch() as watch:
                await anext(watch)
                waiting = asyncio.ensure_future(anext(watch))
                await session.info()
                waiting.cancel()
                with pytest.raises(asyncio.CancelledError):
                    await waiting
                await session.apply(one_group("g"))
                return await anext(watch)

    assert asyncio.run(main()) == lintel.Update(1, False, frozenset("g"), frozenset())


@pytest.mark.parametrize("closed", ["watch", "client"])
def test_closing_ends_an_iteration_in_another_task(server: Server, closed: str) -> None:
    async def main() -> object:
        async with aio.Client(server.address) as client:
            session = await client.create_session()
            watch = session.watch()
            await anext(watch)
            waiting = asyncio.ensure_future(anext(watch, "ended"))
            await session.info()
            if closed == "watch":
                watch.close()
            else:
                await client.close()
            return await waiting

    assert asyncio.run(main()) == "ended"


def test_edits_and_watches_outlast_a_restart(stored_server: Server) -> None:
    async def main() -> None:
        async with aio.Client(stored_server.address) as client:
            session = await client.create_session()
            await session.apply(one_wall())
            watch = session.watch()
            await anext(watch)
            stored_server.kill()
            applying = asyncio.create_task(session.apply(one_group("g")))
            await asyncio.to_thread(stored_server.start)
            assert (await applying).revision == 2
            assert (await anext(watch)).reset
            assert contents(watch.mirror) == contents(await session.snapshot())

    asyncio.run(main())


def test_no_server_says_how_to_start_one(dead_address: str) -> None:
    async def main() -> None:
        async with aio.Client(dead_address) as client:
            await client.list_sessions()

    with pytest.raises(lintel.UnavailableError, match="lintel serve"):
        asyncio.run(main())


def test_the_blocking_client_works_inside_a_loop(session: lintel.Session) -> None:
    """As it must in a notebook."""

    async def main() -> int:
        return session.info().revision

    assert asyncio.run(main()) == 1
