"""Data that is uploaded once and analysed often."""

from flask import Response
from werkzeug.exceptions import Conflict, NotFound

from schemas.datasets import Dataset
from schemas.derive import schema_of
from service import operations
from service.access import owner
from service.resources import resources
from service.responses import json_response
from service.routes.blueprint import Blueprint
from service.submissions import submission_of

blueprint = Blueprint("datasets", __name__, url_prefix="/v1/datasets", description="Upload once, analyse often.")


def _own(dataset_id: str) -> str:
    if not resources().datasets.belongs_to(dataset_id, owner()):
        raise NotFound("There is no such dataset. It may have expired.")
    return dataset_id


@blueprint.route("", methods=["POST"])
@blueprint.doc(**operations.upload_dataset())
@blueprint.response(201, schema_of(Dataset))
def create_dataset() -> Response:
    """Store a dataset, and say how each column was read"""
    with submission_of() as submission:
        dataset = resources().datasets.create(owner(), submission.read())
    return json_response(dataset, 201, Location=f"/v1/datasets/{dataset.id}")


@blueprint.route("/<dataset_id>")
@blueprint.response(200, schema_of(Dataset))
def get_dataset(dataset_id: str) -> Response:
    """Describe a dataset"""
    return json_response(resources().datasets.describe(_own(dataset_id)))


@blueprint.route("/<dataset_id>", methods=["DELETE"])
@blueprint.response(204)
def delete_dataset(dataset_id: str) -> Response:
    """Erase a dataset that no unfinished job uses"""
    if not resources().datasets.delete(_own(dataset_id)):
        raise Conflict("An unfinished job uses this dataset. Cancel it, or wait for it to end.")
    return Response(status=204)
