import json

import pytest
import yaml

from twinyard.seeds.importing import import_files


@pytest.fixture
def bring(tmp_path):
    """Import files, given by name as JSON values. Gives the result, and its seed as data."""

    def bring(files):
        for name, value in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(json.dumps(value))
        imported = import_files([tmp_path])
        return imported, yaml.safe_load(imported.text)

    return bring
