from twinyard.compose.sandboxes.scratch import scratch_folder, sweep


def test_a_sweep_takes_only_what_this_machines_twinyard_abandoned(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(temporary := tmp_path / "tmp"))
    temporary.mkdir()

    def abandoned():
        with scratch_folder() as folder:
            pass
        (folder / "home").mkdir(parents=True)
        return folder

    with monkeypatch.context() as elsewhere:
        elsewhere.setattr("socket.gethostname", lambda: "another-node")
        theirs = abandoned()
    (notes := temporary / "twinyard-notes.scratch").mkdir()
    ours = abandoned()
    (link := ours.with_stem("twinyard-link")).symlink_to(theirs)
    with scratch_folder() as live:
        sweep()
        assert set(temporary.iterdir()) == {theirs, notes, link, live}
    assert (theirs / "home").exists()
