from celery import Celery

from bardo_portal.celery import app


def test_one_message_waits_for_each_sweep_and_keeps_its_place(tmp_path):
    folders = dict.fromkeys(["data_folder_in", "data_folder_out", "control_folder"], str(tmp_path))
    sender = Celery(broker=app.conf.broker_url, set_as_current=False)
    sender.conf.update(broker_transport=app.conf.broker_transport, broker_transport_options=folders)
    for task in ("a.slow", "a.quick", "a.quick", "a.slow", "a.quick"):
        sender.send_task(task, queue="errands")

    with sender.connection() as connection, connection.SimpleQueue("errands") as queue:
        waiting = [queue.get_nowait().headers["task"] for _ in range(queue.qsize())]

    assert waiting == ["a.slow", "a.quick"]
