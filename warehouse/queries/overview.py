"""What is loaded, a row for each competition."""

from warehouse.queries.connection import Reader, Row


def loaded(reader: Reader) -> dict[str, Row]:
    """`next_fixture` is the first that is listed for after the last result."""
    rows = reader.rows("""
        with
        played as (
            select
                competition, min(season) as first_season, max(season) as last_season,
                count(*) as matches, max(date) as last_result, max(version) as version
            from matches group by competition
        ),
        coming as (
            select competition, min(date) as next_fixture
            from fixtures inner join played using (competition)
            where date > last_result group by competition
        )
        select
            played.* replace (greatest(played.version, ranked.version) as version), next_fixture
        from played
        left join coming using (competition)
        left join (select competition, max(version) as version from fits group by all) as ranked
            using (competition)
        order by competition
    """)
    return {row["competition"]: row for row in rows}


def idle_corrections(reader: Reader) -> list[str]:
    return reader.values("""
        select printf('%s, line %d: %s.', file, line, reason) from data_issues
        where source = 'user' and season is null order by line
    """)
