"""All that a call can set must show in a diff, so a column that no kind shows needs a reason."""

import pytest

from twinyard.emulators.core.paths import Path
from twinyard.emulators.core.twin import twins

# By table. Each follows from what a kind does show, or only a seed sets it. `*` is a table of that sort.
UNSHOWN = {
    "github": """
        accounts: is_outsider shared installed_on_id hooks_count
        advisories: author_id vulnerable_version_range patched_version
        alerts: closed_at tool line
        artifacts: size_in_bytes
        caches: version last_accessed_at
        check_suites: waiting
        comments: author_association reaction_counts
        commit_comments: author_association reaction_counts
        commits: tree depth committer_id
        former_names: *
        gist_revisions: additions deletions committed_at
        git_objects: type size data weight height
        invitations: is_outsider
        issue_events: repository_id actor_id subject_id other_id commit_id
        issues: author_association relations active_by active_at others_active_at reaction_counts
        issues: fork_id base_sha auto_merge_by_id auto_merge_guarded pusher_id
        jobs: runs_on
        project_items: archived_at
        projects: closed_at
        reactions: subject
        refs: fork_sha
        release_assets: data
        releases: reaction_counts
        repositories: last_number issues_count pulls_count open_pulls_count last_milestone stargazers_count
        repositories: subscribers_count has_had_teams hooks_count stored_bytes forks_count
        review_comments: position diff_hunk reaction_counts
        review_requests: answered
        reviews: author_association
        runs: check_suite_id run_started_at
        threads: subscription_at
        workflows: concludes log last_run
    """,
    "jira": """
        changes: *
        comments: body public
        former_keys: *
        issues: number description environment category_changed public browsed
        issuetypes: *
        link_types: description
        permission_schemes: *
        priorities: *
        projects: shared last_number first_status_id default_priority_id
        resolutions: *
        security_levels: *
        security_schemes: *
        statuses: *
        tasks: created
        transitions: *
        users: role
        webhooks: author_id updated
        worklogs: body internal public
    """,
}


def _shown(kind):
    yield from ((kind.table, name) for name in kind.only)
    parent = [Path.parse(kind.model, f"{kind.parent}.id")] if kind.parent else []
    for path in (*kind.paths.values(), *parent):
        table = kind.table
        for hop in path.hops:
            yield from ((table, hop.source), (hop.table, hop.to))
            table = hop.table
        yield table, path.column.name


@pytest.mark.parametrize("service", UNSHOWN)
def test_each_column_is_a_field_of_some_kind_or_follows_from_one(service):
    api, lines = twins()[service].api, (line.replace(":", "").split() for line in UNSHOWN[service].strip().splitlines())
    known = {(table, name) for table, *names in lines for name in names}
    known |= {column for kind in api.kinds for column in _shown(kind)}
    columns = (column for table in api.models.metadata.tables.values() for column in table.c)
    assert not [
        str(column)
        for column in columns
        if not (column.primary_key or column.computed is not None or column.name in ("created_at", "updated_at"))
        if known.isdisjoint({(column.table.name, column.name), (column.table.name, "*")})
    ]
