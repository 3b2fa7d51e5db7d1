"""Making certificates: the authority's own, and one for each host that a client asks for."""

import ipaddress
import secrets
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID


def new_authority() -> tuple[bytes, bytes]:
    """A key and its certificate, as PEM."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = _name(f"twinyard {secrets.token_hex(4)}")
    signs_certificates = x509.KeyUsage(False, False, False, False, False, True, True, False, False)
    certificate = (
        _draft(name, name, key, days=20 * 365)
        .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
        .add_extension(signs_certificates, critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private, certificate.public_bytes(pem)


class Issuer:
    """Signs a certificate for any host. All of them share `key`, which lives only in memory."""

    def __init__(self, certificate: Path, key: Path) -> None:
        try:
            self._authority = x509.load_pem_x509_certificate(certificate.read_bytes())
            signer = serialization.load_pem_private_key(key.read_bytes(), None)
            if not isinstance(signer, ec.EllipticCurvePrivateKey):
                raise ValueError
        except (ValueError, FileNotFoundError):
            raise OSError(f"the authority in {key.parent} is damaged. Delete the folder to get a new one.") from None
        self._signer = signer
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.issue = lru_cache(256)(self._issue)

    def _issue(self, host: str) -> x509.Certificate:
        try:
            name: x509.GeneralName = x509.IPAddress(ipaddress.ip_address(host))
        except ValueError:
            name = x509.DNSName(host.encode("idna").decode())
        # Python 3.13 refuses a certificate that doesn't identify its issuer's key.
        issuer_key = x509.AuthorityKeyIdentifier.from_issuer_public_key(self._signer.public_key())
        return (
            _draft(_name(host[:64]), self._authority.subject, self.key, days=365)
            .add_extension(x509.SubjectAlternativeName([name]), critical=False)
            .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
            .add_extension(issuer_key, critical=False)
            .sign(self._signer, hashes.SHA256())
        )


def _name(common: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, common)])


def _draft(
    subject: x509.Name, issuer: x509.Name, key: ec.EllipticCurvePrivateKey, days: int
) -> x509.CertificateBuilder:
    now, public = datetime.now(UTC), key.public_key()
    start, end = now - timedelta(days=2), now + timedelta(days=days)
    draft = x509.CertificateBuilder(issuer, subject, public, x509.random_serial_number(), start, end)
    return draft.add_extension(x509.SubjectKeyIdentifier.from_public_key(public), critical=False)
