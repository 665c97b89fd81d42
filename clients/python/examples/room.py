import lintel

with lintel.Client() as client:
    session = client.create_session()
    with session.batch() as batch:
        batch.level("ground", height=2.7)
        batch.room("hall", "ground", [(0, 0), (5, 0), (5, 4), (0, 4)])
        batch.door("door", "hall_wall_1", at=1.5, open=0.5)
    session.save("room.glb")
