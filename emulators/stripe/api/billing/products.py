"""/v1/products"""

from dataclasses import dataclass
from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from ....core import DESTRUCTIVE, PUBLISH, UNSET, Bundle, Call, unix
from ...arguments import Boolean, Clearable, Count, Currency, Descriptor, Maybe, Metadata, Text, given
from ...declaration import api
from ...dialect.expansion import LACKING, expandable
from ...domain.billing import prices, products
from ...domain.lookup import find
from ...models import Price, Product
from ...paging import DatedPage, Listing, paginate
from ..formats import Deleted
from .shapes import Decimals, Recurrence, TaxBehavior

_ONE = "/v1/products/{id}"
_READ, _WRITE = "products:read", "products:write"

Measure = Annotated[float, Field(ge=0, le=10**9)]


class Feature(TypedDict):
    name: Annotated[str, Field(max_length=80)]


class Dimensions(TypedDict):
    height: Measure
    length: Measure
    weight: Measure
    width: Measure


class DefaultPrice(TypedDict):
    currency: Currency
    metadata: NotRequired[Metadata]
    recurring: NotRequired[Recurrence]
    tax_behavior: NotRequired[TaxBehavior]
    unit_amount: NotRequired[Count]
    unit_amount_decimal: NotRequired[Decimals]


@dataclass
class Details(Bundle):
    active: Maybe[Boolean] = UNSET
    description: Clearable[Annotated[str, Field(max_length=40000)]] = UNSET
    images: Clearable[Annotated[list[Text], Field(max_length=8)]] = UNSET
    marketing_features: Clearable[Annotated[list[Feature], Field(max_length=15)]] = UNSET
    metadata: Clearable[Metadata] = UNSET
    package_dimensions: Clearable[Dimensions] = UNSET
    shippable: Maybe[Boolean] = UNSET
    statement_descriptor: Maybe[Descriptor] = UNSET
    tax_code: Clearable[Annotated[str, Field(pattern=r"^txcd_[0-9]{8}$")]] = UNSET
    unit_label: Clearable[Annotated[str, Field(max_length=12)]] = UNSET
    url: Clearable[Text] = UNSET


@dataclass
class Changes(Details):
    default_price: Clearable[Text] = UNSET
    name: Maybe[Text] = UNSET


@api.post("/v1/products", id="PostProducts", scope=_WRITE)
def create_product(
    call: Call, name: Text, details: Details, id: Maybe[Text] = UNSET, default_price_data: Maybe[DefaultPrice] = UNSET
) -> Product:
    product = products.create(call, name, id or None, **given(details))
    if default_price_data:
        products.update(call, product, prices.create(call, product=product.id, **default_price_data).id)
    return product


@api.get("/v1/products", id="GetProducts", scope=_READ)
def list_products(
    call: Call,
    page: DatedPage,
    active: Maybe[Boolean] = UNSET,
    ids: Maybe[Annotated[list[Text], Field(max_length=100)]] = UNSET,
    shippable: Maybe[Boolean] = UNSET,
    url: Maybe[Text] = UNSET,
) -> Listing:
    among = Product.id.in_(ids) if ids else ~Product.implicit
    return paginate(call, Product, page, among, active=active, shippable=shippable, url=url)


@api.get(_ONE, id="GetProductsId", scope=_READ)
def get_product(call: Call, id: str) -> Product:
    return find(call, Product, id)


@api.post(_ONE, id="PostProductsId", scope=_WRITE, effect=DESTRUCTIVE | PUBLISH)
def update_product(call: Call, id: str, changes: Changes) -> Product:
    return products.update(call, find(call, Product, id), **given(changes))


@api.delete(_ONE, id="DeleteProductsId", scope=_WRITE, effect=DESTRUCTIVE)
def delete_product(call: Call, id: str) -> Deleted[Product]:
    products.delete(call, product := find(call, Product, id))
    return Deleted(product, "product")


@api.renders(Product)
def render_product(call: Call, product: Product) -> dict[str, Any]:
    return {
        "id": product.id,
        "object": "product",
        "active": product.active,
        "created": unix(product.created),
        "default_price": product.default_price_id,
        "description": product.description,
        "images": product.images or [],
        "livemode": False,
        "marketing_features": product.marketing_features or [],
        "metadata": product.meta,
        "name": product.name,
        "package_dimensions": product.package_dimensions,
        "shippable": product.shippable,
        "statement_descriptor": product.statement_descriptor,
        "tax_code": product.tax_code,
        "unit_label": product.unit_label,
        "updated": unix(product.updated),
        "url": product.url,
    }


expandable(Product, default_price=Price, tax_code=LACKING)
