"""GitHub's tables."""

from .accounts import Account, Membership
from .actions import Artifact, Cache, Dispatch, Environment, Job, Run, Secret, Workflow
from .activity import Dependency, IssueEvent, Reaction, SubIssue, Thread
from .base import Base
from .checks import CheckRun, CheckSuite, Status
from .deployments import Deployment, DeploymentStatus
from .gists import Gist, GistComment, GistFile, GistRevision
from .git import Commit, CommitComment, File, GitObject, Ref
from .hooks import Hook
from .issues import Comment, Issue, IssueType, Label, Milestone, words
from .keys import Key
from .projects import Project, ProjectField, ProjectItem
from .protections import Protection, Ruleset
from .pulls import Pull, Review, ReviewComment, ReviewRequest
from .releases import Asset, Release
from .repositories import Autolink, Collaborator, FormerName, Repository
from .security import Advisory, Alert
from .social import Follow, Star, Watch
from .teams import Invitation, Team, TeamGrant, TeamMember

__all__ = [
    "Account",
    "Advisory",
    "Alert",
    "Artifact",
    "Asset",
    "Autolink",
    "Base",
    "Cache",
    "CheckRun",
    "CheckSuite",
    "Collaborator",
    "Comment",
    "Commit",
    "CommitComment",
    "Dependency",
    "Deployment",
    "DeploymentStatus",
    "Dispatch",
    "Environment",
    "File",
    "Follow",
    "FormerName",
    "Gist",
    "GistComment",
    "GistFile",
    "GistRevision",
    "GitObject",
    "Hook",
    "Invitation",
    "Issue",
    "IssueEvent",
    "IssueType",
    "Job",
    "Key",
    "Label",
    "Membership",
    "Milestone",
    "Project",
    "ProjectField",
    "ProjectItem",
    "Protection",
    "Pull",
    "Reaction",
    "Ref",
    "Release",
    "Repository",
    "Review",
    "ReviewComment",
    "ReviewRequest",
    "Ruleset",
    "Run",
    "Secret",
    "Star",
    "Status",
    "SubIssue",
    "Team",
    "TeamGrant",
    "TeamMember",
    "Thread",
    "Watch",
    "Workflow",
    "words",
]
