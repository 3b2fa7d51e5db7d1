from contextlib import closing
from dataclasses import replace

from tests.compose.sandboxes.stage import sh, write
from twinyard.compose.sandboxes.agent import Agent
from twinyard.compose.sandboxes.sandbox import Scene
from twinyard.emulators.core.world import World


def test_a_second_start_finds_what_the_first_left_and_follows_none_of_its_links(sealed, acme, project, tmp_path):
    write(project, {"web/node_modules/a.js": ""})
    (elsewhere := tmp_path / "elsewhere").mkdir()
    scripts = (f"cat ~/planted > ~/kept; mv web old; ln -s {elsewhere} web", "cat ~/kept > told; ls web/* >> told")
    with closing(World(acme)) as world, (tmp_path / "said").open("w+") as said:
        scene = replace(Scene.of(world), streams=(said.fileno(),) * 3)
        with sealed.sandbox.quarters(Agent([], workspace=project), scene) as quarters:
            write(quarters.home, {"planted": "a note\n"})
            for script in scripts:
                with sealed.sandbox.start(Agent(sh(script), workspace=project), scene, quarters) as process:
                    assert process.wait() == 0
            told = quarters.workspace / "told"
            assert told.read_text() == "a note\na.js\n"
            assert told.stat().st_uid == project.stat().st_uid
            assert sorted(path.name for path in quarters.workspace.iterdir()) == ["old", "told"]
    assert list(elsewhere.iterdir()) == []
