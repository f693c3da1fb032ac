import { lookUpIn, oneOf } from "./words.ts";

/** What a column says about a person. A `student` column may hold names or ids. */
export type Role = "student" | "name" | "first" | "infix" | "last" | "id" | "userName" | "email";

export const roleOf = lookUpIn<Role>({
  student: "student, students, pupil, learner, leerling, cursist, studenten, étudiant, élève",
  name: `name, names, full name, student name, display name, last first, last name first name,
    first name last name, first name surname, surname first name, name first name, naam, volledige naam,
    naam student, studentnaam, naam leerling, naam voornaam, naam en voornaam, voornaam achternaam,
    achternaam voornaam, nom, nom complet, nom prénom, vollständiger Name, Name Vorname, nombre,
    nombre completo`,
  first: "first name, first, given name, forename, voornaam, roepnaam, prénom, Vorname",
  infix: "tussenvoegsel, tussenvoegsels, voorvoegsel, voorvoegsels",
  last: `last name, last, surname, family name, achternaam, familienaam, nom de famille, Nachname,
    apellido, apellidos, apellido(s)`,
  id: `id, identifier, student id, user id, id number, student number, student no, student nr, number,
    nr, no, OrgDefinedId, SIS User ID, Integration ID, nummer, id-nummer, studentnummer, studentennummer,
    studentnr, student-ID, leerlingnummer, stamnummer, matricule, numéro d'identification, Matrikelnummer`,
  userName: `user name, user, login, login id, SIS Login ID, gebruikersnaam, inlognaam, nom d'utilisateur,
    Benutzername, Anmeldename, nombre de usuario`,
  email: `e-mail, e-mail address, mail, e-mailadres, mailadres, courriel, adresse de courriel,
    E-Mail-Adresse, correo, dirección de correo`,
});

export const isMarkHeading = oneOf(`grade, grades, mark, marks, score, points, result, cijfer, punt, punten,
  resultaat, beoordeling, note, Bewertung, Punkte, calificación`);

export const isMaximumHeading = oneOf(`max, maximum, maximum grade, max grade, max points, max score, out of,
  possible, points possible, maximumcijfer, maximaal cijfer, maximum cijfer, note maximale, Bestwertung,
  calificación máxima`);

/** Columns that are often empty or hold numbers, and yet are not for marks. */
export const isAsideHeading = oneOf(`group, class, section, team, year, status, comment, comments, feedback,
  feedback comments, notes, remark, remarks, groep, klas, jaar, opmerking, opmerkingen, commentaar`);

export const isGroupHeading =
  oneOf(`group, groups, group name, team, team name, project group, groep, groepsnaam,
  groupe, équipe, Gruppe, grupo, equipo, gruppo, grupa, skupina, grupp, ryhmä, csoport, группа, група`);
