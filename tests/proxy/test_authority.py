import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from cryptography import x509

from twinyard.proxy import authority
from twinyard.proxy.certificates import Issuer


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TWINYARD_HOME", str(tmp_path / "home"))


def test_only_its_owner_can_read_the_key():
    assert authority.key_path().stat().st_mode & 0o777 == 0o600
    assert b"PRIVATE" not in authority.certificate_path().read_bytes()


def test_each_installation_has_its_own(tmp_path, monkeypatch):
    first = authority.key_path().read_bytes()
    assert authority.key_path().read_bytes() == first
    monkeypatch.setenv("TWINYARD_HOME", str(tmp_path / "other"))
    assert authority.key_path().read_bytes() != first


def test_racers_agree_on_one_pair():
    with ThreadPoolExecutor(8) as pool:
        (seen,) = set(pool.map(lambda _: authority.certificate_path().read_bytes(), range(8)))
    leaf = Issuer(authority.certificate_path(), authority.key_path()).issue("api.github.com")
    leaf.verify_directly_issued_by(x509.load_pem_x509_certificate(seen))
    assert [path.name for path in authority.folder().parent.iterdir()] == ["authority"]


def test_a_damaged_authority_says_how_to_mend_it():
    authority.key_path().write_text("garbage")
    with pytest.raises(OSError, match="Delete the folder"):
        Issuer(authority.certificate_path(), authority.key_path())


def test_the_certificate_and_a_network_need_no_mitmproxy():
    code = (
        "import sys, twinyard.proxy.network, twinyard.proxy.authority as a; a.certificate_path(); print(*sys.modules)"
    )
    assert "mitmproxy" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
