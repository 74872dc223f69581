import pytest

from tests.cluster.harness import Cluster, key_of, wait_until_ready
from tests.fakes.model_server import ModelServer
from tests.fakes.postgres import Postgres
from tests.faults.traffic import ANSWER, Traffic
from tests.web.helpers import refusal

pytestmark = pytest.mark.cluster


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    with (
        Postgres() as postgres,
        ModelServer(ANSWER) as model,
        Cluster(folder, postgres.new_database(), model) as cluster,
    ):
        cluster.postgres, worker = postgres, cluster.worker("steady")
        cluster.server = cluster.serve("server")
        wait_until_ready(worker, cluster.server)
        yield cluster


def test_of_three_workers_one_is_killed_and_one_frozen(cluster):
    killed, frozen = cluster.worker("killed"), cluster.worker("frozen")
    wait_until_ready(killed, frozen)
    with Traffic(cluster.server, cluster.engine, cluster.model) as traffic:
        traffic.catch_in_mid_turn(key_of("killed"), key_of("frozen"), hang=True)
        killed.kill()
        frozen.freeze()
        cluster.model.release()
        traffic.resumes("one worker was killed and one frozen")
        frozen.thaw()  # With an answer in hand, to a turn that another has long since taken.
        traffic.flows()
        assert frozen.stop() == 0


def test_postgres_crashes_and_restarts(cluster):
    with Traffic(cluster.server, cluster.engine, cluster.model) as traffic:
        traffic.catch_in_mid_turn(key_of("steady"), hang=True)
        cluster.postgres.crash()
        cluster.model.release()
        assert "database" in refusal(cluster.server.api.get("/chats"), 503)["message"]
        cluster.postgres.start()
        traffic.resumes("PostgreSQL came back")


@pytest.mark.parametrize("data", ["kept", "lost"])
def test_temporal_is_killed_and_restarts(cluster, data):
    with Traffic(cluster.server, cluster.engine, cluster.model) as traffic:
        traffic.catch_in_mid_turn(key_of("steady"), hang=True)
        cluster.temporal.kill()
        cluster.model.release()
        if data == "lost":
            for file in cluster.folder.glob(f"{cluster.temporal.file.name}*"):
                file.unlink()
        cluster.temporal.start()
        traffic.resumes(f"Temporal came back with its data {data}")
