"""Tax rates and tax ids."""

import re
from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from ....core import DESTRUCTIVE, WRITE, Call
from ...errors import InvalidRequest
from ...models import Customer, TaxId, TaxRate
from .. import events
from ..fields import amend
from ..lookup import named

ID_TYPES = """
    ad_nrt ae_trn al_tin am_tin ao_tin ar_cuit au_abn au_arn aw_tin az_tin ba_tin bb_tin bd_bin bf_ifu bg_uic bh_vat
    bj_ifu bo_tin br_cnpj br_cpf bs_tin by_tin ca_bn ca_gst_hst ca_pst_bc ca_pst_mb ca_pst_sk ca_qst cd_nif ch_uid
    ch_vat cl_tin cm_niu cn_tin co_nit cr_tin cv_nif de_stn do_rcn ec_ruc eg_tin es_cif et_tin eu_oss_vat eu_vat fo_vat
    gb_vat ge_vat gi_tin gn_nif hk_br hr_oib hu_tin ic_nif id_npwp il_vat in_gst is_vat it_cf jp_cn jp_rn jp_trn ke_pin
    kg_tin kh_tin kr_brn kz_bin la_tin li_uid li_vat lk_vat ma_vat md_vat me_pib mk_vat mr_nif mx_rfc my_frp my_itn
    my_sst ng_tin no_vat no_voec np_pan nz_gst om_vat pe_ruc ph_tin pl_nip py_ruc ro_tin rs_pib ru_inn ru_kpp sa_vat
    sg_gst sg_uen si_tin sn_ninea sr_fin sv_nit th_vat tj_tin tr_tin tw_vat tz_vat ua_vat ug_tin us_ein uy_ruc uz_tin
    uz_vat ve_rif vn_tin za_vat zm_tin zw_tin
"""

_FORMATS = {
    "au_abn": r"\d{11}",
    "ca_bn": r"\d{9}",
    "eu_vat": r"(AT|BE|BG|CY|CZ|DK|EE|EL|ES|FI|FR|HR|HU|IE|IT|LT|LU|LV|MT|NL|PL|PT|RO|SE|SI|SK|XI)[0-9A-Z]{2,12}"
    r"|DE\d{9}",
    "gb_vat": r"GB(\d{9}|\d{12}|(GD|HA)\d{3})",
    "us_ein": r"\d\d-?\d{7}",
}
_VERIFIED = ("au_abn", "eu_vat", "gb_vat")


def create_rate(call: Call, **values: Any) -> TaxRate:
    call.effect(WRITE, resource=values["display_name"])
    rate = TaxRate(id=call.ids.text("tax_rate", "txr_1{23}"), created=call.now)
    amend(rate, **values)
    events.emit(call, "tax_rate.created", call.add(rate))
    return rate


def update_rate(call: Call, rate: TaxRate, **values: Any) -> TaxRate:
    archives = rate.active and values.get("active") is False
    call.effect(WRITE | DESTRUCTIVE if archives else WRITE, resource=rate.display_name)
    with events.changing(call, "tax_rate.updated", rate):
        amend(rate, **values)
    return rate


def rates(call: Call, ids: Sequence[str]) -> list[TaxRate]:
    return [rate for id in ids if (rate := call.get(TaxRate, id))]


def checked(call: Call, ids: Sequence[str] | None, param: str, held: Sequence[str] = ()) -> list[str]:
    """An archived rate stays where it is, and can't be put anywhere else."""
    for n, id in enumerate(ids or ()):
        if id not in held and not named(call, TaxRate, id, f"{param}[{n}]").active:
            raise InvalidRequest(f"The tax rate {id} is archived, and cannot be used.", param=f"{param}[{n}]")
    return list(dict.fromkeys(ids or ()))


def ids_of(call: Call, customer: Customer) -> Sequence[TaxId]:
    return call.all(select(TaxId).filter_by(customer_id=customer.id).order_by(TaxId.created))


def check_id(type: str, value: str) -> str:
    """Its value without spaces."""
    if type not in ID_TYPES.split():
        raise InvalidRequest(f"Invalid type: must be one of {', '.join(ID_TYPES.split())}", param="type")
    plain = value.replace(" ", "").upper()
    if not re.fullmatch(_FORMATS.get(type, r".{2,60}"), plain):
        raise InvalidRequest(f"Invalid value for {type}.", code="tax_id_invalid", param="value")
    return plain


def create_id(call: Call, customer: Customer | None, type: str, value: str) -> TaxId:
    call.effect(WRITE, resource=customer.label if customer else value)
    plain = check_id(type, value)
    if customer and any((one.type, one.value) == (type, value) for one in ids_of(call, customer)):
        raise InvalidRequest("This customer already has that tax ID.", code="resource_already_exists", param="value")
    tax_id = TaxId(
        id=call.ids.text("tax_id", "txi_1{23}"),
        created=call.now,
        type=type,
        value=value,
        country=plain[:2] if type == "eu_vat" else type[:2].upper(),
        verification="pending" if type in _VERIFIED else "unavailable",
        customer=customer,
    )
    call.add(tax_id)
    if customer:
        events.emit(call, "customer.tax_id.created", tax_id)
    return tax_id


def delete_id(call: Call, tax_id: TaxId) -> None:
    call.effect(WRITE | DESTRUCTIVE, resource=tax_id.customer.label if tax_id.customer else tax_id.value)
    if tax_id.customer:
        events.emit(call, "customer.tax_id.deleted", tax_id)
    call.delete(tax_id)
