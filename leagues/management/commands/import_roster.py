from clubs.models import Club
from leagues.files.command import ImportCommand
from leagues.files.report import Report
from leagues.files.roster import read_roster
from leagues.files.store_roster import compare_roster, store_roster
from leagues.files.writing import Value


class Command(ImportCommand):
    help = "Add the people in a CSV or xlsx file to a club."

    def examine(self, data: bytes, club: Club | None, report: Report) -> list[dict[str, Value]]:
        people = read_roster(data, report)
        if club:
            self.new = compare_roster(people, club, report)
        return [{"name": person.name, "role": person.role, "email": person.email} for person in people]

    def store(self, club: Club) -> dict[str, int]:
        return {"people_added": len(store_roster(self.new, club)), "already_there": len(self.new.known)}
