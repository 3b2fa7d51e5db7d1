"""What an effect is on. An effect that gives no `project` is in none, whatever its resource is called."""

from ..models import Issue, Project

Details = dict[str, str]


def about(holder: Issue | Project, *part: object) -> Details:
    """An issue or a project, or a part of one."""
    return {"resource": " ".join(map(str, (holder.key, *part))), "project": holder.key.partition("-")[0]}


def named(name: str, project: Project | None = None) -> Details:
    """Something with a name of its own, such as a sprint or a group."""
    return {"resource": name} | ({"project": project.key} if project else {})
